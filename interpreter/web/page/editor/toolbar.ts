// The buttons above the editor.

import { element, onClick } from "../dom.ts";
import { ask } from "../notices.ts";
import type { Workspace } from "../workspace.ts";

export function startEditorToolbar(workspace: Workspace): void {
  const { editor, documents, layout } = workspace;
  onClick("[data-run]", () => workspace.run());
  const runShortcut = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    workspace.run();
  };
  document.addEventListener("keydown", runShortcut, { capture: true });

  onClick("#new-document", () => {
    workspace.switchTo(() => documents.openDraft({ name: "untitled", content: "" }));
    if (layout.view === "lessons") layout.show("code");
    editor.focus();
  });

  onClick("#renumber", () => {
    const number = (): HTMLInputElement => element("input", { type: "number", min: 1, max: 65535, value: 10, required: true });
    const [start, step] = [number(), number()];
    const fields = element("div", { class: "fields" }, element("label", {}, "First line", start), element("label", {}, "Step", step));
    const note = element("p", { class: "faint" }, "GOTO, GOSUB and the like are changed to match. Ctrl+Z in the editor undoes it.");
    ask("Renumber the lines", "Renumber", [fields, note], () => editor.renumber(start.valueAsNumber, step.valueAsNumber));
  });
}
