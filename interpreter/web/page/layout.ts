// Which section of the page is open and, on a phone, which of its panes.

import { onClick, part, parts } from "./dom.ts";
import { Signal } from "./signal.ts";
import { preference, setPreference } from "./storage/preferences.ts";

export type View = "welcome" | "code" | "gallery" | "lessons" | "exercise" | "compare" | "files";
export type Pane = "panel" | "editor" | "machine";

const PANEL_NAMES: Partial<Record<View, string>> = {
  welcome: "Start",
  lessons: "Lesson",
  exercise: "Task",
  compare: "Contest",
  files: "Files",
};

export class Layout {
  readonly changed = new Signal<View>();
  view: View = "code";
  /** What the Code button opens: a teacher's exercise keeps its panel beside the editor. */
  codeView: "code" | "exercise" = "code";

  constructor() {
    onClick("[data-go]", (target) => {
      const view = target.dataset.go as View;
      this.show(view === "code" ? this.codeView : view);
    });
    onClick("[data-show]", (target) => this.showPane(target.dataset.show as Pane));
    // A tablet's own keyboard can leave room for only one pane, and that must be the one with the focus.
    for (const [pane, selector] of [["panel", "#panel"], ["editor", "#editor-pane"], ["machine", "#machine-pane"]] as const) {
      part(selector).addEventListener("focusin", () => this.showPane(pane));
    }
  }

  /** Whether this section has the machine. It stands still in those that do not. */
  get hasMachine(): boolean {
    return this.view !== "gallery" && this.view !== "compare";
  }

  show(view: View, pane: Pane = view === "code" ? "editor" : "panel"): void {
    if (view !== this.view) part("#panel").scrollTop = 0;
    this.view = document.body.dataset.view = view;
    for (const panel of parts("[data-panel]")) panel.hidden = panel.dataset.panel !== view;
    const section = view === "welcome" || view === "exercise" ? "code" : view;
    for (const tab of parts(".views button")) tab.ariaCurrent = tab.dataset.go === section ? "page" : null;
    part("#show-panel").textContent = PANEL_NAMES[view] ?? "";
    this.showPane(pane);
    this.changed.send(view);
  }

  showPane(pane: Pane): void {
    document.body.dataset.pane = pane;
    for (const tab of parts("[data-show]")) tab.ariaPressed = String(tab.dataset.show === pane);
  }

  /** Brings the screen into sight, keeping the side panel if there is room for both. */
  revealMachine(): void {
    if (this.hasMachine) this.showPane("machine");
    else this.show(this.codeView, "machine");
  }
}

/** Follows the system's light or dark setting, until the user chooses. */
export function startTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let choice = preference("dark");
  const isDark = (): boolean => choice ?? system.matches;
  const apply = (): void => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    const control = part("#theme");
    control.ariaLabel = control.title = isDark() ? "Light theme" : "Dark theme";
  };
  system.addEventListener("change", apply);
  onClick("#theme", () => {
    choice = !isDark();
    setPreference("dark", choice);
    apply();
  });
  apply();
}
