// Joins CodeMirror to the workbench's editor services, which know the language.

import { acceptCompletion, autocompletion, moveCompletionSelection, type CompletionSource } from "@codemirror/autocomplete";
import { linter, type Diagnostic } from "@codemirror/lint";
import { RangeSetBuilder, type Extension, type Text } from "@codemirror/state";
import { activateHover, closeHoverTooltips, Decoration, EditorView, hoverTooltip, keymap, ViewPlugin } from "@codemirror/view";
import type { DecorationSet, ViewUpdate } from "@codemirror/view";
import * as wasm from "../../pkg/locobas_web.js";
import { element } from "../dom.ts";
import { parse, type Colour, type Completions, type Finding, type Hover } from "../model.ts";
import { sentence } from "../notices.ts";

const CHECK_DELAY_MILLISECONDS = 400;

/** A listing with the editor's colours, for a lesson's page. */
export function coloured(text: string): (string | HTMLElement)[] {
  let done = 0;
  const pieces = parse<Colour[]>(wasm.colours(text)).flatMap(({ from, to, kind }) => {
    const plain = text.slice(done, from);
    done = to;
    return [plain, element("span", { class: `basic-${kind}` }, text.slice(from, to))];
  });
  return [...pieces, text.slice(done)];
}

/** A line's colours do not depend on other lines, so only those in sight are worked out. */
function visibleColours(view: EditorView): DecorationSet {
  const { doc } = view.state;
  const start = doc.lineAt(view.viewport.from).from;
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from, to, kind } of parse<Colour[]>(wasm.colours(doc.sliceString(start, doc.lineAt(view.viewport.to).to)))) {
    if (from < to) builder.add(start + from, start + to, Decoration.mark({ class: `basic-${kind}` }));
  }
  return builder.finish();
}

const colouring = ViewPlugin.define(
  (view) => ({
    decorations: visibleColours(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.decorations = visibleColours(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

/** Applies a fix, unless the text has changed since it was found. */
export function applyFix(view: EditorView, checked: Text, fix: Finding["fixes"][number]): void {
  if (!view.state.doc.eq(checked)) return;
  const effects = [EditorView.scrollIntoView(fix.edits[0]?.from ?? 0), closeHoverTooltips];
  view.dispatch({ changes: fix.edits, effects, userEvent: "fix" });
}

/** The advice is left out where a fix says the same. */
export function wording({ message, advice, fixes }: Finding): string {
  return advice && fixes.length === 0 ? `${sentence(message)} ${sentence(advice)}` : sentence(message);
}

function checking(onFindings: (findings: Finding[], checked: Text) => void): Extension {
  const check = ({ state: { doc } }: EditorView): Diagnostic[] => {
    const findings = parse<Finding[]>(wasm.findings(doc.toString()));
    onFindings(findings, doc);
    return findings.map((finding) => {
      const { from, to, severity, fixes } = finding;
      const actions = fixes.map((fix) => ({ name: fix.title, apply: (view: EditorView) => applyFix(view, doc, fix) }));
      return { from, to, severity, message: wording(finding), actions };
    });
  };
  return linter(check, { delay: CHECK_DELAY_MILLISECONDS });
}

const help = hoverTooltip(
  (view, position, side) => {
    const hover = parse<Hover | null>(wasm.hover(view.state.doc.toString(), Math.max(0, position - Number(side < 0))));
    return hover && { pos: hover.from, end: hover.to, create: () => ({ dom: element("pre", { class: "help-tip" }, hover.text) }) };
  },
  { hideOnChange: true },
);

function explainAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  activateHover(view, head, /[\w|]/.test(view.state.sliceDoc(head, head + 1)) ? 1 : -1, { until: () => true });
  return true;
}

const completions: CompletionSource = (context) => {
  if (!context.explicit && !context.matchBefore(/(\||[a-z])[\w.]*/i)) return null;
  const found = parse<Completions>(wasm.completions(context.state.doc.toString(), context.pos));
  // The form of a keyword that takes nothing is only the keyword again.
  const options = found.options.map(({ label, detail }) => (detail.toUpperCase() === label.toUpperCase() ? { label } : { label, detail }));
  return { from: found.from, options };
};

export function language(onFindings: (findings: Finding[], checked: Text) => void): Extension {
  const takeFirst = (view: EditorView): boolean => moveCompletionSelection(true)(view) && acceptCompletion(view);
  return [
    colouring,
    checking(onFindings),
    help,
    // Nothing is chosen at first, so that Enter after a short name ends the line and does not lengthen the name.
    autocompletion({ override: [completions], selectOnOpen: false, icons: false, interactionDelay: 0 }),
    keymap.of([
      { key: "Tab", run: (view) => acceptCompletion(view) || takeFirst(view) },
      { key: "F1", run: explainAtCursor },
    ]),
  ];
}
