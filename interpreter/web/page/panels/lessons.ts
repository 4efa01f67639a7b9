// The list of lessons, and a lesson's page with its exercises.

import { button, element, fill, part, type Child } from "../dom.ts";
import { coloured } from "../editor/language.ts";
import { icon, type IconName } from "../icons.ts";
import { lessons } from "../library.ts";
import type { Exercise, Lesson } from "../model.ts";
import type { Workspace } from "../workspace.ts";
import { markdown } from "./markdown.ts";
import type { Marker } from "./marking.ts";

/** What a pupil's work on an exercise is saved under. */
function originOf(lesson: Lesson, index: number): string {
  return `${lesson.name}/${index + 1}`;
}

function drawCode(text: string): HTMLElement {
  return element("pre", {}, ...(/^\d+ \D/.test(text) ? coloured(text) : [text]));
}

export class Lessons {
  private readonly panel = part("#lessons");
  private lesson: Lesson | undefined;
  /** The boxes of the open lesson's exercises, each with the place for its controls. */
  private tasks: { controls: HTMLElement; hints: HTMLElement }[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly marker: Marker,
  ) {
    workspace.documents.opened.listen(() => this.drawControls());
    workspace.layout.changed.listen((view) => {
      if (view !== "lessons") return;
      if (this.lesson) this.drawControls();
      else this.drawList();
      history.replaceState(null, "", `#lesson=${this.lesson?.number ?? ""}`);
    });
  }

  /** Opens a lesson by its number or its name, or the list if `wanted` is empty. */
  open(wanted: string): void {
    const lesson = lessons().find(({ number, name }) => number === Number(wanted) || name === wanted || name.endsWith(`-${wanted}`));
    if (wanted && !lesson) throw new Error(`there is no lesson “${wanted.slice(0, 60)}”. They run from 1 to ${lessons().length}`);
    const { documents, layout } = this.workspace;
    this.lesson = lesson;
    if (lesson) this.drawLesson(lesson);
    layout.show("lessons");
    part("#panel").scrollTop = 0;
    if (lesson && !documents.current.origin?.startsWith(`${lesson.name}/`)) this.work(lesson, 0);
    this.panel.tabIndex = -1;
    this.panel.focus({ preventScroll: true });
  }

  private drawList(): void {
    const passed = new Set(this.workspace.documents.store.list().flatMap((work) => (work.passed ? [work.origin] : [])));
    const item = (lesson: Lesson): HTMLElement => {
      const done = lesson.exercises.filter((_, index) => passed.has(originOf(lesson, index))).length;
      const entry = element(
        "a",
        { class: "entry", href: `#lesson=${lesson.number}` },
        element("span", { class: done === lesson.exercises.length ? "badge done" : "badge" }, String(lesson.number)),
        element("span", { class: "grow" }, lesson.title),
        done > 0 && element("span", { class: "faint" }, `${done} of ${lesson.exercises.length} done`),
      );
      return element("li", {}, entry);
    };
    fill(
      this.panel,
      element("h2", {}, "Lessons"),
      element("p", { class: "faint" }, "Each has a listing to try, and exercises that mark themselves."),
      element("ol", { class: "list" }, ...lessons().map(item)),
    );
  }

  private drawLesson(lesson: Lesson): void {
    const neighbour = (label: string, symbol: IconName, number: number): Child =>
      lessons()[number - 1] &&
      element("a", { class: "button", href: `#lesson=${number}`, "aria-label": label, title: label }, icon(symbol));
    const bar = element(
      "div",
      { class: "row lesson-bar" },
      element("a", { class: "button", href: "#lesson=" }, "All lessons"),
      button("Exercises", () => boxes[0]?.scrollIntoView(), undefined, "quiet"),
      element("span", { class: "grow" }),
      neighbour("Previous lesson", "previous", lesson.number - 1),
      neighbour("Next lesson", "next", lesson.number + 1),
    );
    const example = (text: string): HTMLElement => {
      if (!/^10 /.test(text)) return drawCode(text);
      const run = (): void => this.workspace.play({ name: lesson.name, content: `${text}\n` });
      return element("div", { class: "example" }, drawCode(text), element("div", { class: "row" }, button("Run this listing", run, "play")));
    };
    this.tasks = [];
    const boxes = lesson.exercises.map(({ title, task }, index) => {
      const places = { controls: element("div", { class: "prose" }), hints: element("div", { class: "prose", "aria-live": "polite" }) };
      this.tasks.push(places);
      const heading = element("h3", {}, `Exercise ${index + 1}: ${title}`);
      return element("section", { class: "task prose" }, heading, ...markdown(task, drawCode), places.hints, places.controls);
    });
    const following = lessons()[lesson.number];
    const onward = following && element("a", { class: "button", href: `#lesson=${following.number}` }, `Next: ${following.title}`, icon("next"));
    fill(this.panel, bar, ...markdown(lesson.page, example), ...boxes, onward);
  }

  /** Only the exercise that is in the editor can be marked. The others offer to go there. */
  private drawControls(): void {
    const { lesson, workspace } = this;
    if (workspace.layout.view !== "lessons") return;
    lesson?.exercises.forEach((exercise, index) => {
      const task = this.tasks[index];
      if (!task) return;
      if (workspace.documents.current.origin === originOf(lesson, index)) {
        const write = button("Write it", () => this.goToEditor(), "code", "narrow-only");
        fill(task.controls, ...this.marker.controls(write, hintButton(exercise, task.hints)));
      } else {
        const choose = (): void => {
          this.work(lesson, index);
          this.goToEditor();
        };
        const isDone = workspace.documents.store.from(originOf(lesson, index))?.passed;
        fill(task.controls, button(isDone ? "Done: open it again" : "Work on this exercise", choose, isDone ? "passed" : "code"));
      }
    });
  }

  private goToEditor(): void {
    this.workspace.layout.showPane("editor");
    this.workspace.editor.focus();
  }

  private work(lesson: Lesson, index: number): void {
    const exercise = lesson.exercises[index];
    if (!exercise) return;
    const name = `Exercise ${lesson.number}.${index + 1}`;
    const draft = { name, content: exercise.start, cases: exercise.cases, origin: originOf(lesson, index) };
    this.workspace.switchTo(() => this.workspace.documents.openExercise(draft));
  }
}

/** Gives the hints one at a time, and last of all the model answer. */
function hintButton({ hints, answer }: Exercise, shown: HTMLElement): HTMLElement {
  const label = element("span");
  const update = (): void => {
    const given = shown.childElementCount;
    label.textContent = given >= hints.length ? "Show an answer" : given > 0 ? "Another hint" : "Hint";
    control.hidden = given > hints.length;
  };
  const give = (): void => {
    const hint = hints[shown.childElementCount];
    const body = hint === undefined ? [element("p", {}, "One answer:"), drawCode(answer.trimEnd())] : markdown(hint, drawCode);
    shown.append(element("div", { class: "hint prose" }, ...body));
    update();
  };
  const control = button("", give, "hint");
  control.append(label);
  update();
  return control;
}
