// The debugger's marks in the editor: breakpoints in the margin, and the statement that runs next.

import { RangeSet, StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, keymap, type DecorationSet } from "@codemirror/view";

class Breakpoint extends GutterMarker {
  override elementClass = "breakpoint";
}

/** Sets breakpoints on these rows, counted from 1, and on no others. */
export const setBreakpoints = StateEffect.define<number[]>();

/** A breakpoint is kept as a place in the text, so it follows its line through edits and renumbering. */
const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update(marks, { changes, effects, docChanged, newDoc, startState }) {
    const chosen = effects.find((effect) => effect.is(setBreakpoints))?.value;
    if (!chosen && !docChanged) return marks;
    const survivors = (): number[] =>
      breakpointRows(startState).flatMap((row) => {
        const { from, to } = startState.doc.line(row);
        return changes.mapPos(from, 1) < changes.mapPos(to, -1) || !changes.touchesRange(from, to)
          ? [newDoc.lineAt(changes.mapPos(from, 1)).number]
          : [];
      });
    const rows = new Set(chosen ?? survivors());
    return RangeSet.of([...rows].map((row) => new Breakpoint().range(newDoc.line(row).from)), true);
  },
});

export function breakpointRows(state: EditorState): number[] {
  const rows: number[] = [];
  state.field(breakpoints).between(0, state.doc.length, (from) => void rows.push(state.doc.lineAt(from).number));
  return rows;
}

function toggleBreakpoint(view: EditorView, position: number): boolean {
  const { number, text } = view.state.doc.lineAt(position);
  const rows = breakpointRows(view.state);
  if (rows.includes(number)) view.dispatch({ effects: setBreakpoints.of(rows.filter((row) => row !== number)) });
  else if (text.trim()) view.dispatch({ effects: setBreakpoints.of([...rows, number]) });
  return true;
}

export const markStatement = StateEffect.define<DecorationSet>();

const statement = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    effects.find((effect) => effect.is(markStatement))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export const margin: Extension = [
  breakpoints,
  statement,
  gutter({
    class: "breakpoints",
    renderEmptyElements: true,
    markers: (view) => view.state.field(breakpoints),
    domEventHandlers: { mousedown: (view, line) => toggleBreakpoint(view, line.from) },
  }),
  keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(view, view.state.selection.main.head) }]),
];
