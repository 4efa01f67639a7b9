// The editor, the machine and the saved work together, and the ways of starting a program in them.

import { Agreement } from "./agreement.ts";
import { Editor } from "./editor/editor.ts";
import { Layout } from "./layout.ts";
import { Keyboard } from "./machine/keyboard.ts";
import { Machine } from "./machine/machine.ts";
import { parse, type Opened } from "./model.ts";
import { attempt, tell } from "./notices.ts";
import { Discs } from "./storage/discs.ts";
import { Documents, type Draft } from "./storage/documents.ts";

const MOST_WARNINGS_TOLD = 4;

export const EMPTY_EDITOR = 'The editor is empty. Write a line there, such as 10 PRINT "Hello", or choose something from the gallery.';

export class Workspace {
  readonly layout = new Layout();
  readonly machine = new Machine();
  readonly keyboard = new Keyboard(this.machine);
  readonly editor = new Editor();
  readonly documents = new Documents(this.editor);
  readonly discs = new Discs(this.machine);
  readonly agreement = new Agreement(this.machine, this.editor, this.documents, () => this.run());

  constructor() {
    this.layout.changed.listen(() => this.machine.setWanted(this.layout.hasMachine));
  }

  /** Runs the editor's program on a machine just switched on. It stops at any breakpoint, or at once if `paused`. */
  run(paused = false): void {
    this.agreement.look();
    const { content, tokens } = this.documents.current;
    if (!content.trim()) return this.machine.source ? this.runSource(paused) : tell(EMPTY_EDITOR);
    attempt(() => {
      this.agreement.settle(this.machine.computer.run(content, tokens, this.editor.breakpoints, paused));
      this.showStart();
    });
  }

  /** Starts the tape or the binary from its beginning. */
  runSource(paused = false): void {
    this.agreement.look();
    const { name, link } = this.documents.current;
    attempt(() => {
      this.showOpened(parse<Opened>(this.machine.computer.open_source()), { name, link });
      if (paused) this.machine.computer.debug("pause");
    });
  }

  /** Switches the machine off and on. The editor's program goes back into it. */
  reset(): void {
    this.agreement.look();
    const { link, name } = this.documents.current;
    this.machine.computer.reset();
    this.discs.suit(link, name);
    this.machine.restarted.send();
    this.agreement.forget();
  }

  /** Changes the editor's document with `open`, and gives it a machine that is ready for it. */
  switchTo(open: () => void): void {
    this.agreement.look();
    const before = this.documents.current;
    open();
    if (this.documents.current !== before) this.eject();
  }

  /** Resets the machine, and leaves it without its tape or binary. */
  eject(): void {
    this.machine.computer.drop_source();
    this.reset();
  }

  /** Opens a listing that can be had again, such as a built-in program, and runs it. */
  play(draft: Draft): void {
    this.switchTo(() => this.documents.openDraft(draft));
    this.run();
  }

  /** Starts a file of any kind, as the desktop's `run` does. It throws if the file is refused, and changes nothing. */
  start(fileName: string, bytes: Uint8Array, draft: Omit<Draft, "content">): Opened {
    this.agreement.look();
    this.discs.flush();
    const opened = parse<Opened>(this.machine.computer.open(fileName, bytes));
    if (opened.hasDisc) this.discs.adopt(draft.name, draft.link);
    else this.discs.suit(draft.link, draft.name);
    this.showOpened(opened, draft);
    return opened;
  }

  /** Starts a file of the disc in the drive. */
  startFromDisc(fileName: string): void {
    this.agreement.look();
    const opened = parse<Opened>(this.machine.computer.open_from_disc(fileName));
    this.showOpened(opened, { name: fileName.replace(/\.BAS$/, ""), link: this.discs.current.origin });
  }

  private showOpened({ listing, warnings }: Opened, draft: Omit<Draft, "content">): void {
    const document = { ...draft, content: listing.text, tokens: listing.tokens };
    if (draft.link === undefined) this.documents.openAndKeep(document);
    else this.documents.openDraft(document);
    this.agreement.settle();
    this.showStart();
    const more = warnings.length - MOST_WARNINGS_TOLD;
    const lines = [...warnings.slice(0, MOST_WARNINGS_TOLD), ...(more > 0 ? [`and ${more} more`] : [])];
    if (lines.length > 0) tell(lines.join("\n"));
  }

  /** Brings what has just been started into sight, and gives it the keys. */
  private showStart(): void {
    this.machine.restarted.send();
    this.layout.revealMachine();
    this.keyboard.focus();
  }
}
