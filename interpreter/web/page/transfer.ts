// Files on their way in and out: choosing, dropping and downloading.

import * as wasm from "../pkg/locobas_web.js";
import { element, onClick, part } from "./dom.ts";
import { attempt, clearNotices, complain, sentence, tell } from "./notices.ts";
import { EMPTY_EDITOR, type Workspace } from "./workspace.ts";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export function download(name: string, contents: Uint8Array | string): void {
  const address = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Reads files and hands them on. One that is too large for any use is refused unread. */
async function read(files: File[], use: (uploads: Upload[]) => void): Promise<void> {
  const readOne = async (file: File): Promise<Upload> => {
    const megabytes = wasm.largest_file() / 2 ** 20;
    if (file.size > wasm.largest_file()) throw new Error(`${file.name} is larger than ${megabytes} MB, which no CPC file is`);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, choose the files inside it`);
    });
    return { name: file.name, bytes: new Uint8Array(bytes) };
  };
  clearNotices();
  const uploads = await Promise.all(files.map(readOne)).catch((failure) => complain(sentence(failure)));
  if (uploads?.length) attempt(() => use(uploads));
}

/** Calls `use` whenever the user chooses files with the field that `selector` names. */
export function onChosen(selector: string, use: (uploads: Upload[]) => void): void {
  const field = part(selector) as HTMLInputElement;
  field.addEventListener("change", () => {
    void read([...(field.files ?? [])], use);
    field.value = "";
  });
}

function stem(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]*$/, "");
}

/** Of files that are opened together, the one to start is the first to match one of these. */
const MAIN_FILES = [/\.(dsk|cdt)$/i, /\.bas$/i, /\.bin$/i, /./];

/** Opens a file as the desktop does. Files that come with it go on a disc, as a folder would be its drive there. */
function openProgram(workspace: Workspace, uploads: Upload[]): void {
  const [main] = MAIN_FILES.flatMap((kind) => uploads.filter(({ name }) => kind.test(name)));
  if (!main) return;
  const { machine, discs, layout } = workspace;
  const { hasDisc } = workspace.start(main.name, main.bytes, { name: stem(main.name) });
  if (layout.view !== "files") layout.show("code", "machine");
  if (uploads.length === 1) return;
  if (!hasDisc) discs.insertNew(stem(main.name));
  const files = hasDisc || machine.source?.isTape ? uploads.filter((other) => other !== main) : uploads;
  const refused = files.filter(({ name, bytes }) => !attempt(() => machine.computer.put_file(name, bytes, true)));
  discs.save();
  if (refused.length === 0) tell(`${main.name} is running, and the other files are on ${hasDisc ? "a copy of it" : "a new disc"} in drive A.`);
}

/** A case file makes an exercise of the listing that comes with it, or else of the editor's. */
function openCases(workspace: Workspace, caseFile: Upload, others: Upload[]): void {
  const { documents, layout } = workspace;
  const fetchFile = (name: string): Uint8Array | undefined => others.find((other) => other.name === name)?.bytes;
  const cases = wasm.pack_cases(caseFile.name, caseFile.bytes, fetchFile);
  const listing = others.find(({ name }) => /\.bas$/i.test(name));
  if (listing) workspace.start(listing.name, listing.bytes, { name: stem(listing.name), cases });
  else workspace.switchTo(() => documents.openDraft({ name: stem(caseFile.name), content: documents.current.content, cases }));
  documents.update({ start: documents.current.content });
  layout.show("exercise");
}

export function startTransfers(workspace: Workspace): void {
  const open = (uploads: Upload[]): void => {
    const caseFile = uploads.find(({ name }) => /\.cases(\.txt)?$/i.test(name));
    if (caseFile) openCases(workspace, caseFile, uploads.filter((other) => other !== caseFile));
    else openProgram(workspace, uploads);
  };
  onChosen("#file-to-open", open);
  onClick("[data-open]", () => part("#file-to-open").click());

  const target = part("#drop-target");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.hidden = false;
  });
  addEventListener("dragleave", ({ relatedTarget }) => (target.hidden ||= relatedTarget === null));
  addEventListener("drop", (event) => {
    target.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void read([...event.dataTransfer.files], open);
  });

  const { documents, discs, machine: { computer } } = workspace;
  const downloads: Record<string, () => void> = {
    listing: () => {
      const { name, content, tokens } = documents.current;
      if (!content.trim()) return tell(EMPTY_EDITOR);
      download(`${name}.bas`, tokens === undefined ? content : wasm.unpack(tokens));
    },
    disc: () => download(`${discs.current.name}.dsk`, computer.disc_image()),
    state: () => download(`${documents.current.name}.state`, computer.save_state()),
    screenshot: () => download(`${documents.current.name}.png`, computer.screenshot()),
    printer: () => download(`${documents.current.name}.txt`, computer.printed()),
  };
  onClick("[data-download]", ({ dataset }) => {
    workspace.agreement.look();
    attempt(() => downloads[dataset.download ?? ""]?.());
  });
}
