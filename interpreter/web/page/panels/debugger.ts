// The debugger's panel. The workbench's debugger decides everything, and this draws what it reports.

import { button, element, fill, find, onClick, part, setText } from "../dom.ts";
import { setIcon } from "../icons.ts";
import { drawExcerpt } from "../machine/messages.ts";
import { parse, type DebugView, type Value } from "../model.ts";
import type { Workspace } from "../workspace.ts";

/** How often the panel is drawn while the program runs. */
const REDRAW_MILLISECONDS = 100;
const STEP_MILLISECONDS = 500;

function drawValue({ name, value, fresh }: Value): HTMLElement {
  return element("span", { class: fresh ? "variable fresh" : "variable" }, element("b", {}, name), ` = ${value}`);
}

export class DebuggerPanel {
  private readonly panel = part("#debugger");
  private readonly timeline = find("#timeline", HTMLInputElement);
  /** The arrays that the user has folded or unfolded. Small ones start unfolded. */
  private readonly toggled = new Set<string>();
  /** The JSON from which each part was last drawn. Leaving a part alone keeps its focus and its selection. */
  private readonly drawn = new Map<string, string>();
  private lastDraw = 0;
  private lastHeld = 0;

  constructor(private readonly workspace: Workspace) {
    const { machine, editor, keyboard } = workspace;
    const { computer } = machine;
    onClick("#debug", () => this.open());
    onClick("#debug-close", () => {
      computer.close_debugger();
      keyboard.focus();
    });
    onClick("#debug-go", () => this.runOrPause());
    onClick("[data-move]", (target) => this.move(target.dataset.move ?? ""));
    this.timeline.addEventListener("input", () => computer.go_to(this.timeline.valueAsNumber));
    part("#watch-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const field = find("#watch", HTMLInputElement);
      if (field.value.trim()) computer.toggle_watch(field.value);
      field.value = "";
    });
    document.addEventListener("keydown", (event) => this.shortcut(event), { capture: true });
    editor.breakpointsChanged.listen(() => computer.set_breakpoints(editor.breakpoints));
    editor.edited.listen(() => this.drawn.delete("mark"));
    machine.reported.listen(({ activity }) => {
      if (activity !== "running" || performance.now() - this.lastDraw > REDRAW_MILLISECONDS) this.draw();
    });
  }

  /** Pauses a program that is running, and otherwise starts the editor's at its first statement. */
  private open(): void {
    const { machine, agreement, layout } = this.workspace;
    agreement.look();
    if (this.panel.hidden && agreement.holds && !machine.computer.is_ready()) machine.computer.debug("pause");
    else this.workspace.run(true);
    layout.revealMachine();
    this.draw();
    part("[data-move=step]").focus();
  }

  private runOrPause(): void {
    this.workspace.machine.computer.debug("go");
    if (part("#debug-go").dataset.icon === "play") this.workspace.keyboard.focus();
  }

  private move(name: string): void {
    this.workspace.machine.computer.debug(name);
  }

  private shortcut(event: KeyboardEvent): void {
    if (event.key !== "F8" && event.key !== "F10") return;
    event.preventDefault();
    if (this.panel.hidden) this.open();
    else if (event.key === "F8") this.runOrPause();
    else this.move(event.shiftKey ? "back" : "step");
  }

  private draw(): void {
    const { machine, editor, agreement } = this.workspace;
    this.lastDraw = performance.now();
    const view = parse<DebugView | null>(machine.computer.debug_view([...this.toggled]));
    this.panel.hidden = view === null;
    const mark = view?.held && agreement.holds ? view : { line: null, excerpt: null };
    this.ifChanged("mark", [mark.line, mark.excerpt], () => editor.markNext(mark.line, mark.excerpt));
    if (!view) return;

    const { paused, first, last, position, excerpt, state, note, processor, variables, arrays, stack, watches } = view;
    // A program that runs for longer than a step takes may be looking for keys.
    if (view.held) this.lastHeld = this.lastDraw;
    this.panel.classList.toggle("typing", view.wantsKey || this.lastDraw - this.lastHeld > STEP_MILLISECONDS);
    setText(part("#debug-go span"), paused ? "Continue" : "Pause");
    setIcon(part("#debug-go"), paused ? "play" : "pause");
    this.ifChanged("time", [first, last, position], () => {
      Object.assign(this.timeline, { min: first, max: last, value: position });
      setText(part("#timeline-step"), `step ${position.toLocaleString("en")} of ${last.toLocaleString("en")}`);
    });
    this.ifChanged("statement", [excerpt, state, note, processor], () => {
      const next = processor ? { before: "", marked: processor.instruction, after: "" } : excerpt;
      fill(part("#statement"), next && drawExcerpt(next), element("div", { class: "faint" }, note ?? `${state}.`));
      if (view.wantsKey) this.workspace.keyboard.focus();
    });
    this.ifChanged("variables", [variables, arrays, processor], () => this.drawVariables(view));
    this.ifChanged("stack", stack, () => {
      const frames = stack.map(([keyword, detail, place]) =>
        element("li", {}, element("code", {}, element("span", { class: "basic-keyword" }, keyword), detail), element("span", { class: "faint" }, ` ${place}`)),
      );
      fill(part("#stack"), ...frames, frames.length === 0 && element("li", { class: "faint" }, "No loop or subroutine is open."));
    });
    this.ifChanged("watches", watches, () => {
      const chips = watches.map((name) => button(name, () => machine.computer.toggle_watch(name), "close", "small"));
      for (const chip of chips) chip.title = "Stop watching";
      fill(part("#watches"), ...chips);
    });
  }

  private drawVariables({ variables, arrays, processor }: DebugView): void {
    const focused = document.activeElement?.closest<HTMLElement>(".array")?.dataset.name;
    const drawArray = ({ name, size, elements }: DebugView["arrays"][number]): HTMLElement => {
      const more = size - elements.length;
      const rest = elements.length > 0 && more > 0 && element("span", { class: "faint" }, `and ${more} more`);
      const summary = element("summary", {}, name);
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        if (!this.toggled.delete(name)) this.toggled.add(name);
      });
      const values = element("div", { class: "elements" }, ...elements.map(drawValue), rest);
      return element("details", { class: "array", open: elements.length > 0, "data-name": name }, summary, values);
    };
    const folders = arrays.map(drawArray);
    const registers = (processor?.registers ?? []).map(([name, value]) => ({ name, value, fresh: false }));
    const values = [...registers, ...variables].map(drawValue);
    const none = values.length + folders.length === 0 && element("span", { class: "faint" }, "None yet.");
    fill(part("#variables"), ...values, ...folders, none);
    folders.find(({ dataset }) => dataset.name === focused)?.querySelector("summary")?.focus();
  }

  private ifChanged(name: string, data: unknown, draw: () => void): void {
    const json = JSON.stringify(data);
    if (this.drawn.get(name) !== json) draw();
    this.drawn.set(name, json);
  }
}
