// The disc in drive A, and the user's other discs. A disc is saved whenever it is written to.

import type { Machine } from "../machine/machine.ts";
import { attempt } from "../notices.ts";
import { newId, Store, type Item } from "./store.ts";

/** A program that writes without pause has its disc saved no more often than this. */
const SAVE_MILLISECONDS = 300;

export class Discs {
  readonly store = new Store<Item>("disc");
  current: Item = { id: newId(), name: "", content: "" };
  private lastSave = -Infinity;

  constructor(private readonly machine: Machine) {
    machine.reported.listen(() => {
      if (performance.now() - this.lastSave > SAVE_MILLISECONDS) this.flush();
    });
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("pagehide", () => this.flush());
    this.insertOwn();
  }

  /** A program from a link gets that link's disc, and any other program the user's own. */
  suit(link: string | undefined, name: string): void {
    if (link === this.current.origin) return;
    if (link === undefined) this.insertOwn();
    else this.insert(this.store.from(link) ?? this.blank(`Disc of ${name}`, link));
  }

  insert(disc: Item): void {
    this.flush();
    const isRead = attempt(() => this.machine.computer.insert_disc(disc.content));
    if (!isRead) return this.insert(this.blank("My disc", disc.origin));
    this.current = disc;
    if (disc.origin === undefined && disc.saved !== undefined) this.store.use(disc);
    this.store.changed.send();
  }

  insertNew(name: string): void {
    this.insert(this.blank(name));
    this.save();
  }

  /** Keeps the disc that a file has brought into the drive, unless the very same one is saved already. */
  adopt(name: string, link: string | undefined): void {
    const content = this.machine.computer.packed_disc();
    const same = this.store.list().find((disc) => disc.content === content && disc.origin === link);
    this.current = same ?? this.blank(name, link);
    if (!same) this.save();
    else if (link === undefined) this.store.use(same);
    this.store.changed.send();
  }

  removeCurrent(): void {
    this.machine.computer.take_disc_change();
    this.store.remove(this.current.id);
    this.insertOwn();
  }

  /** Saves any change that is still waiting. */
  flush(): void {
    if (this.machine.computer.take_disc_change()) this.save();
  }

  save(): void {
    this.machine.computer.take_disc_change();
    this.lastSave = performance.now();
    this.current = this.store.save({ ...this.current, content: this.machine.computer.packed_disc() });
    if (this.current.origin === undefined) this.store.use(this.current);
    this.store.changed.send();
  }

  private insertOwn(): void {
    const own = this.store.lastUsed() ?? this.store.list().find((disc) => disc.origin === undefined);
    this.insert(own ?? this.blank("My disc"));
  }

  private blank(name: string, origin?: string): Item {
    return { id: newId(), name: this.store.freeName(name), content: "", origin };
  }
}
