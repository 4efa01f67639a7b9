// The dialog that makes a link to the editor's program, or to the tape or the binary that is open.

import * as wasm from "../../pkg/locobas_web.js";
import { count, element, fill, find, onClick, part, setText } from "../dom.ts";
import { attempt, tell } from "../notices.ts";
import { EMPTY_EDITOR, type Workspace } from "../workspace.ts";
import { NOT_SECRET } from "./exercise.ts";

/** Some chat programs cut a message at this length. */
const LONG_LINK = 2000;

export class Sharing {
  private readonly dialog = find("#share-dialog", HTMLDialogElement);
  private readonly name = find("#share-name", HTMLInputElement);
  private readonly link = find("#share-link", HTMLTextAreaElement);

  constructor(private readonly workspace: Workspace) {
    onClick("#share", () => this.open());
    onClick("#share-copy", () => void this.copy());
    this.name.addEventListener("input", () => attempt(() => this.draw()));
    this.name.addEventListener("change", () => workspace.documents.rename(this.name.value));
    this.link.addEventListener("focus", () => this.link.select());
  }

  open(): void {
    this.workspace.agreement.look();
    const { name, content, cases } = this.workspace.documents.current;
    if (!content.trim() && cases === undefined && !this.workspace.machine.source) return tell(EMPTY_EDITOR);
    this.name.value = name;
    if (attempt(() => this.draw())) this.dialog.showModal();
  }

  private draw(): void {
    const { content, tokens, cases } = this.workspace.documents.current;
    const site = location.href.replace(/#.*/, "");
    const { computer, source } = this.workspace.machine;
    const name = this.name.value.trim();
    const whole = cases === undefined ? computer.link_to_source(name, content, tokens) : undefined;
    this.link.value = `${site}#${whole ?? wasm.make_link(name, content, tokens, cases)}`;
    part("#share-dialog [data-download]").hidden = whole !== undefined;
    const held = whole && source ? `All of ${source.name}` : "The program";
    const left = !whole && source?.isTape ? "The disc and the tape are" : "The disc is";
    setText(part("#share-title"), cases === undefined ? "Share this program" : "Hand in or share this exercise");
    setText(part("#share-copy span"), "Copy the link");
    const { length } = this.link.value;
    const notes = [
      cases === undefined
        ? `${held} is in the link itself, so nothing is uploaded. ${left} not included.`
        : `To hand it in, put your name above and send the link or the file. The link holds your program and the cases. ${NOT_SECRET}`,
      length > LONG_LINK && `The link has ${count(length, "character")}, and some chat programs would cut it short. The file is safer there.`,
      !/^https?:\/\/(?!localhost|127\.)/.test(site) &&
        "This address works only on your computer. Someone else can paste the link under Files, in their own copy of locobas.",
    ];
    fill(part("#share-notes"), ...notes.map((note) => note && element("p", {}, note)));
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.link.value);
      setText(part("#share-copy span"), "Copied");
    } catch {
      this.link.focus();
      setText(part("#share-copy span"), "Now press Ctrl+C");
    }
  }
}
