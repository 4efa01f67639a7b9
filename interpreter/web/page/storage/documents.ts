// The program in the editor, and the user's other programs. A document is saved at every change, from its first on.

import { find } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import { Signal } from "../signal.ts";
import { newId, Store, type Item } from "./store.ts";

export interface Document extends Item {
  /** The exact program, packed, for as long as the text is its unedited listing and cannot hold all of it. */
  tokens?: string;
  /** The packed cases, if it answers an exercise. */
  cases?: string;
  /** The exercise's starting text. */
  start?: string;
  /** Whether it passed every case when it was last marked. */
  passed?: boolean;
  /** The link that it came from. Such a program has a disc of its own, so that it cannot harm the user's. */
  link?: string;
}

export type Draft = Omit<Document, "id">;

export class Documents {
  readonly store = new Store<Document>("program");
  /** Sent when another document has come into the editor. */
  readonly opened = new Signal<Document>();
  /** Sent when the open document is saved for the first time. */
  readonly firstSaved = new Signal();
  current: Document = { id: newId(), name: "untitled", content: "" };
  private readonly nameField = find("#document-name", HTMLInputElement);

  constructor(private readonly editor: Editor) {
    editor.edited.listen(() => this.update({ content: editor.text, tokens: undefined }));
    this.nameField.addEventListener("change", () => this.rename(this.nameField.value));
  }

  get isSaved(): boolean {
    return this.current.saved !== undefined;
  }

  open(document: Document): void {
    this.current = document;
    this.nameField.value = document.name;
    this.editor.open(document.content);
    if (this.isSaved) this.store.use(document);
    this.opened.send(document);
  }

  /** Opens something that can be had again, and so is not saved until it is changed. */
  openDraft(draft: Draft): void {
    this.open({ ...draft, id: newId() });
  }

  /** Opens the user's work on an exercise, or its start if there is none yet. */
  openExercise(draft: Draft & { origin: string }): void {
    if (this.current.origin === draft.origin) return;
    const work = this.store.from(draft.origin);
    if (work) this.open({ ...work, cases: draft.cases, start: draft.content });
    else this.openDraft({ ...draft, start: draft.content });
  }

  /** Opens and saves a program, unless the very same one is saved already. */
  openAndKeep(draft: Draft): void {
    const isSame = (other: Document): boolean =>
      (["content", "tokens", "cases", "link"] as const).every((field) => other[field] === draft[field]);
    const same = draft.content ? this.store.list().find(isSame) : undefined;
    if (same) return this.open(same);
    this.openDraft(draft);
    if (draft.content) this.update({});
  }

  /** Saves the text as it stands under another name, before something replaces it. */
  keepCopy(): string | undefined {
    const { name, content, start, cases, link, tokens } = this.current;
    if (!this.isSaved || content === start || !content.trim()) return undefined;
    return this.store.save({ id: newId(), name: this.store.freeName(`${name} (earlier)`), content, cases, link, tokens }).name;
  }

  rename(name: string): void {
    if (name.trim() && name.trim() !== this.current.name) this.update({ name: name.trim() });
    this.nameField.value = this.current.name;
  }

  update(changes: Partial<Draft>): void {
    const isFirst = !this.isSaved;
    const next = { ...this.current, ...changes };
    if (isFirst && changes.name === undefined) next.name = this.store.freeName(next.name);
    this.current = this.store.save(next);
    this.nameField.value = this.current.name;
    this.store.use(this.current);
    this.store.changed.send();
    if (isFirst) this.firstSaved.send();
  }

  remove(id: string): void {
    this.store.remove(id);
    if (id === this.current.id) this.openDraft({ name: "untitled", content: "" });
  }
}
