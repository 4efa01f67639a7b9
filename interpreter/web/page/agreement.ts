// Keeps the editor's text and the machine's program the same, and says so when they are not.
//
// An edit goes into the machine as soon as nothing is running there. A change in the machine, such as a line typed at
// the prompt, comes into the editor. If both have changed, the user chooses.

import * as wasm from "../pkg/locobas_web.js";
import { button, element, fill, part, type Child } from "./dom.ts";
import type { Editor } from "./editor/editor.ts";
import type { Machine } from "./machine/machine.ts";
import { parse, type Listing } from "./model.ts";
import { sentence, tell } from "./notices.ts";
import type { Documents } from "./storage/documents.ts";

const LOOK_MILLISECONDS = 250;

export class Agreement {
  /** The editor's text when the two last agreed. */
  private agreed: string | undefined;
  /** The machine's program, if it has changed since then. */
  private changed: Listing | undefined;
  /** A text that the machine would not take, and why. */
  private refusal: { text: string; reason: string } | undefined;
  /** What the loader had to mend in the agreed text. */
  private warnings: string[] = [];
  private shown = "";

  constructor(
    private readonly machine: Machine,
    private readonly editor: Editor,
    private readonly documents: Documents,
    private readonly runAgain: () => void,
  ) {
    setInterval(() => this.look(), LOOK_MILLISECONDS);
    machine.aboutToType.listen(() => this.look());
    addEventListener("pagehide", () => this.look());
    documents.opened.listen(() => (this.agreed = undefined));
  }

  get holds(): boolean {
    return this.agreed === this.documents.current.content && !this.changed;
  }

  /** Records that the machine has just been given the editor's text. */
  settle(warnings: string[] = []): void {
    [this.agreed, this.changed, this.refusal, this.warnings] = [this.editor.text, undefined, undefined, warnings];
    this.describe();
  }

  /** Records that the machine has been emptied, and refills it. */
  forget(): void {
    [this.agreed, this.changed, this.refusal] = [undefined, undefined, undefined];
    this.send();
    this.describe();
  }

  /** Carries over whichever side has changed, if it can. */
  look(): void {
    const { computer } = this.machine;
    this.changed = parse<Listing | null>(computer.changed_listing()) ?? this.changed;
    const text = this.documents.current.content;
    if (this.changed && text === this.agreed) this.follow(this.changed);
    else if (!this.changed && text !== this.agreed && text !== this.refusal?.text && computer.is_ready()) this.send();
    this.describe();
  }

  private send(): void {
    const { content, tokens } = this.documents.current;
    try {
      this.settle(this.machine.computer.load(content, tokens));
    } catch (failure) {
      this.refusal = { text: content, reason: sentence(failure) };
    }
  }

  /** A typed line is an edit. After NEW, LOAD, DELETE or RENUM, the text that was there must not be lost. */
  private follow({ text, tokens }: Listing): void {
    const isReady = this.machine.computer.is_ready();
    const { name, link, cases } = this.documents.current;
    const patched = isReady && tokens === undefined ? wasm.patched(this.editor.text, text) : undefined;
    if (patched !== undefined) {
      this.editor.replace(patched);
    } else if (cases !== undefined) {
      this.replaceText(text);
    } else {
      if (this.documents.isSaved) tell(`The machine has another program now. “${name}” is kept under Files.`);
      // A tape's first program arrives in an empty document that has the tape's name.
      const draft = { name: this.editor.text ? "untitled" : name, content: text, tokens, link };
      if (isReady) this.documents.openAndKeep(draft);
      else this.documents.openDraft(draft);
    }
    this.settle();
  }

  private replaceText(text: string): void {
    const copy = this.documents.keepCopy();
    if (copy) tell(`The editor's earlier text is kept under Files, as “${copy}”.`);
    this.editor.replace(text);
  }

  private describe(): void {
    const { current, isSaved, store } = this.documents;
    const { source } = this.machine;
    const say = (style: string, words: string, ...controls: Child[]): void => {
      if (this.shown === words) return;
      this.shown = words;
      const actions = element("span", { class: "row" }, ...controls);
      fill(part("#agreement"), element("span", { class: `lamp ${style}` }, words), actions);
    };
    const small = (label: string, action: () => void): HTMLElement => button(label, action, undefined, "small");
    if (this.changed) {
      const keepEditor = (): void => {
        this.machine.computer.stop();
        this.changed = undefined;
        this.send();
      };
      const keepMachine = (): void => {
        this.replaceText(this.changed?.text ?? "");
        this.settle();
      };
      const choices = [small("Keep the editor's", keepEditor), small("Take the machine's", keepMachine)];
      say("warn", "The editor and the machine's program have both changed.", ...choices);
    } else if (current.content === this.refusal?.text) {
      say("warn", `The machine does not have this text. ${this.refusal.reason}`);
    } else if (!this.holds) {
      say("warn", "The machine still has the version that it started with.", small("Run this one", this.runAgain));
    } else if (this.warnings.length > 0) {
      say("warn", `The machine has this text with a change. ${sentence(this.warnings[0])}`);
    } else if (source && !current.content.trim()) {
      say("good", `${source.name} has no listing. Run starts it again.`);
    } else {
      say("good", isSaved && !store.isUnsaved(current) ? "Saved, and the same as in the machine" : "The same as in the machine");
    }
  }
}
