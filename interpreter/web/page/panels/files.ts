// The Files panel: the user's programs and discs, the tape, and the catalogue of the disc in the drive.

import { button, element, fill, find, iconButton, onClick, part, setText } from "../dom.ts";
import { parse, type Catalogue } from "../model.ts";
import { ask, attempt, sentence } from "../notices.ts";
import type { Routes } from "../routes.ts";
import type { Document } from "../storage/documents.ts";
import { download, onChosen, type Upload } from "../transfer.ts";
import type { Workspace } from "../workspace.ts";

function askToDelete(name: string, action: () => void): void {
  ask(`Delete “${name}”?`, "Delete", [element("p", {}, "This cannot be undone.")], action);
}

function when(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

export class FilesPanel {
  private readonly discMenu = find("#discs", HTMLSelectElement);

  constructor(
    private readonly workspace: Workspace,
    routes: Routes,
  ) {
    const { documents, discs, layout, machine } = workspace;
    const draw = (): void => {
      if (layout.view !== "files") return;
      this.drawDocuments();
      this.drawTape();
      this.drawDiscs();
    };
    const signals = [layout.changed, documents.opened, documents.store.changed, discs.store.changed, machine.restarted];
    for (const signal of signals) signal.listen(draw);

    onClick("#play-tape", () => workspace.runSource());
    onClick("#eject-tape", () => workspace.eject());
    this.discMenu.addEventListener("change", () => discs.insert(discs.store.get(this.discMenu.value) ?? discs.current));
    onClick("#new-disc", () => discs.insertNew("My disc"));
    onClick("#delete-disc", () => askToDelete(discs.current.name, () => discs.removeCurrent()));
    onClick("#add-to-disc", () => part("#file-for-disc").click());
    onChosen("#file-for-disc", (uploads) => this.copyToDisc(uploads));
    onClick("#open-link", () => {
      const field = element("textarea", { rows: 3, required: true });
      ask("Open a link", "Open", [element("label", {}, "Paste a link from any copy of locobas", field)], () => routes.open(field.value));
    });
  }

  private drawDocuments(): void {
    const { documents, layout } = this.workspace;
    const item = (document: Document): HTMLElement => {
      const open = (): void => {
        if (document.id !== documents.current.id) this.workspace.switchTo(() => documents.open(document));
        layout.showPane("editor");
        this.workspace.editor.focus();
      };
      const entry = button("", open, undefined, "entry");
      entry.append(element("span", { class: "grow" }, document.name), element("span", { class: "faint" }, when(document.saved ?? 0)));
      entry.ariaCurrent = document.id === documents.current.id ? "true" : null;
      const remove = (): void => askToDelete(document.name, () => documents.remove(document.id));
      return element("li", {}, entry, iconButton(`Delete ${document.name}`, remove, "delete"));
    };
    const items = documents.store.list().map(item);
    fill(part("#documents"), ...items, items.length === 0 && element("li", { class: "faint" }, "Whatever you write in the editor is saved here."));
  }

  private drawTape(): void {
    const { source } = this.workspace.machine;
    part("#tape").hidden = !source?.isTape;
    setText(part("#tape-name"), source?.name ?? "");
  }

  private drawDiscs(): void {
    const { current, store } = this.workspace.discs;
    const all = [current, ...store.list().filter(({ id }) => id !== current.id)];
    fill(this.discMenu, ...all.map(({ id, name }) => element("option", { value: id }, name)));
    const note = (text: string): HTMLElement => element("li", { class: "faint" }, text);
    try {
      const { files, freeKilobytes } = parse<Catalogue>(this.workspace.machine.computer.catalogue());
      const empty = files.length === 0 ? 'The disc is empty. SAVE "name" puts a program on it. ' : "";
      fill(part("#catalogue"), ...files.map((file) => this.drawFile(file)), note(`${empty}${freeKilobytes}K free.`));
    } catch (failure) {
      fill(part("#catalogue"), note(sentence(failure)));
    }
  }

  private drawFile({ name, kilobytes }: Catalogue["files"][number]): HTMLElement {
    const { machine, discs } = this.workspace;
    const erase = (): void => {
      machine.computer.erase_file(name);
      discs.save();
    };
    return element(
      "li",
      {},
      element("span", { class: "entry" }, element("code", { class: "grow" }, name), element("span", { class: "faint" }, `${kilobytes}K`)),
      iconButton(`Run ${name}`, () => attempt(() => this.workspace.startFromDisc(name)), "play"),
      iconButton(`Download ${name}`, () => attempt(() => download(name, machine.computer.get_file(name))), "download"),
      iconButton(`Delete ${name}`, () => askToDelete(name, erase), "delete"),
    );
  }

  private copyToDisc(uploads: Upload[]): void {
    const { machine: { computer }, discs } = this.workspace;
    const copy = (files: Upload[], replace: boolean): Upload[] => {
      const clashes: Upload[] = [];
      for (const file of files) attempt(() => computer.put_file(file.name, file.bytes, replace) || clashes.push(file));
      discs.save();
      return clashes;
    };
    const clashes = copy(uploads, false);
    if (clashes.length === 0) return;
    const names = element("p", {}, `The disc already has ${clashes.map(({ name }) => name).join(", ")}.`);
    ask("Replace files?", "Replace", [names], () => copy(clashes, true));
  }
}
