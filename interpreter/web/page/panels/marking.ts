// Marking the editor's program, and the controls that a lesson's exercise and a teacher's have in common.

import { button, count, element, fill, type Child } from "../dom.ts";
import { icon } from "../icons.ts";
import { Runner } from "../jobs/runner.ts";
import { parse, type MarkedCase } from "../model.ts";
import { tell } from "../notices.ts";
import type { Workspace } from "../workspace.ts";
import type { Sharing } from "./sharing.ts";

function drawCase({ name, points, passed, difference, evidence }: MarkedCase, isOpen: boolean): HTMLElement {
  const output = ([heading, text]: [string, string]): HTMLElement =>
    element("div", {}, element("span", { class: "faint" }, heading), element("pre", { tabindex: 0 }, text || " "));
  const details = element("details", { open: isOpen }, element("summary", {}, difference), ...evidence.map(output));
  const verdict = passed ? "passed" : "failed";
  return element(
    "li",
    { class: verdict },
    icon(passed ? "passed" : "error"),
    element("b", {}, name),
    element("span", { class: "faint" }, points === 1 ? verdict : `${verdict}, ${count(points, "point")}`),
    difference && element("div", { class: "detail" }, evidence.length > 0 ? details : difference),
  );
}

function total(marks: MarkedCase[]): number {
  return marks.reduce((sum, { points }) => sum + points, 0);
}

export class Marker {
  private readonly runner: Runner;

  constructor(
    private readonly workspace: Workspace,
    private readonly sharing: Sharing,
    module: WebAssembly.Module,
  ) {
    this.runner = new Runner(module, element("div", { class: "results marks" }));
    workspace.documents.opened.listen(() => this.runner.clear());
    // Marks that are for an earlier text must not pass for the present one's.
    workspace.editor.edited.listen(() => {
      const verdict = this.runner.output.querySelector(".verdict");
      verdict?.classList.add("stale");
    });
  }

  /** The buttons for the exercise in the editor, and the place for its marks. */
  controls(...others: Child[]): HTMLElement[] {
    const buttons = element(
      "div",
      { class: "row" },
      button("Mark my program", () => this.mark(), "mark", "primary"),
      ...others,
      button("Hand in", () => this.sharing.open(), "share"),
      button("Start again", () => this.startAgain(), undefined, "quiet"),
    );
    return [buttons, this.runner.output];
  }

  private mark(): void {
    const { agreement, documents } = this.workspace;
    agreement.look();
    const { content: text, cases = "" } = documents.current;
    this.runner.start({ kind: "mark", text, cases }, (json) => {
      const marks = parse<MarkedCase[]>(json);
      const passed = marks.every((mark) => mark.passed);
      const score = `${total(marks.filter((mark) => mark.passed)).toLocaleString("en")} of ${count(total(marks), "point")}.`;
      const style = `verdict ${passed ? "good" : ""} ${documents.current.content === text ? "" : "stale"}`;
      const verdict = element("p", { class: style }, passed ? `Every case passes: ${score}` : `Not yet: ${score}`);
      const firstFailure = marks.find(({ evidence }) => evidence.length > 0);
      const cases = marks.map((mark) => drawCase(mark, mark === firstFailure));
      fill(this.runner.output, verdict, element("ul", { class: "list cases" }, ...cases));
      if (documents.isSaved && passed !== Boolean(documents.current.passed)) documents.update({ passed });
    });
  }

  private startAgain(): void {
    const { documents, editor } = this.workspace;
    const copy = documents.keepCopy();
    if (documents.current.start !== undefined) editor.replace(documents.current.start);
    tell(copy ? `The editor has the starting text. Your attempt is kept under Files, as “${copy}”.` : "The editor has the starting text.");
  }
}
