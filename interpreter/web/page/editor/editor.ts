// The editor, and the list of the checker's findings under it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Line, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import * as wasm from "../../pkg/locobas_web.js";
import { button, count, element, fill, part } from "../dom.ts";
import { parse, type Edit, type Excerpt, type Finding } from "../model.ts";
import { Signal } from "../signal.ts";
import { applyFix, language, wording } from "./language.ts";
import { breakpointRows, margin, markStatement, setBreakpoints } from "./margin.ts";

const MOST_PROBLEMS_LISTED = 100;

export class Editor {
  /** Sent for a change to the text, but not when another document is opened. */
  readonly edited = new Signal();
  readonly breakpointsChanged = new Signal();
  private readonly view = new EditorView({ parent: part("#editor") });
  private numbered: { doc: Text; numbers: Uint16Array } | undefined;

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts on another document, with no history or breakpoints. */
  open(text: string): void {
    const extensions = [
      history(),
      highlightSpecialChars(),
      highlightActiveLine(),
      margin,
      language((findings, checked) => this.listProblems(findings, checked)),
      placeholder('Write a program here, such as\n10 PRINT "Hello"'),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      // A dropped file is opened by the page, and not pasted into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged) this.edited.send();
        if (transactions.some(({ effects }) => effects.some((effect) => effect.is(setBreakpoints)))) {
          this.breakpointsChanged.send();
        }
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTop = 0;
    this.listProblems([], this.view.state.doc);
    this.breakpointsChanged.send();
  }

  /** Changes the text as an edit that can be undone. What is the same at each end is left alone. */
  replace(text: string): void {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === text[start]) start++;
    while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    this.view.dispatch({ changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) } });
  }

  renumber(start: number, step: number): void {
    const changes = parse<Edit[]>(wasm.renumber(this.text, start, step));
    this.view.dispatch({ changes, effects: setBreakpoints.of(breakpointRows(this.view.state)) });
  }

  focus(): void {
    this.view.focus();
  }

  /** The BASIC line numbers that have a breakpoint. */
  get breakpoints(): Uint16Array {
    const rows = breakpointRows(this.view.state);
    return Uint16Array.from(rows, (row) => this.lineNumbers()[row - 1] ?? 0).filter((line) => line > 0);
  }

  showLine(line: number): void {
    const row = this.rowOf(line);
    if (row) this.select(row.to, row.to);
  }

  /** Marks the line that runs next and, if it is typed as it is listed, the statement in it. */
  markNext(line: number | null, excerpt: Excerpt | null): void {
    const row = line === null ? undefined : this.rowOf(line);
    if (!row) return this.view.dispatch({ effects: markStatement.of(Decoration.none) });
    const marks = [Decoration.line({ class: "next-line" }).range(row.from)];
    if (excerpt?.marked && row.text.toLowerCase().startsWith((excerpt.before + excerpt.marked).toLowerCase())) {
      const from = row.from + excerpt.before.length;
      marks.push(Decoration.mark({ class: "next-statement" }).range(from, from + excerpt.marked.length));
    }
    const scroll = EditorView.scrollIntoView(row.from, { yMargin: 60 });
    this.view.dispatch({ effects: [markStatement.of(Decoration.set(marks, true)), scroll] });
  }

  /** For each row, its BASIC line number or 0. */
  private lineNumbers(): Uint16Array {
    const { doc } = this.view.state;
    if (this.numbered?.doc !== doc) this.numbered = { doc, numbers: wasm.line_numbers(this.text) };
    return this.numbered.numbers;
  }

  private rowOf(line: number): Line | undefined {
    const index = this.lineNumbers().lastIndexOf(line);
    return index < 0 ? undefined : this.view.state.doc.line(index + 1);
  }

  private select(from: number, to: number): void {
    const [anchor, head] = [Math.min(from, this.view.state.doc.length), Math.min(to, this.view.state.doc.length)];
    this.view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private listProblems(findings: Finding[], checked: Text): void {
    const item = (finding: Finding): HTMLElement => {
      const { from, to, severity, fixes } = finding;
      const line = this.lineNumbers()[checked.lineAt(from).number - 1];
      const words = line ? `Line ${line}: ${wording(finding)}` : wording(finding);
      const mends = fixes.map((fix) => button(fix.title, () => applyFix(this.view, checked, fix), undefined, "small"));
      return element("li", {}, button(words, () => this.select(from, to), severity, `quiet problem ${severity}`), ...mends);
    };
    const list = part("#problems");
    const more = findings.length - MOST_PROBLEMS_LISTED;
    const rest = more > 0 && element("li", { class: "faint" }, `and ${count(more, "other")}`);
    fill(list, ...findings.slice(0, MOST_PROBLEMS_LISTED).map(item), rest);
    list.hidden = findings.length === 0;
  }
}
