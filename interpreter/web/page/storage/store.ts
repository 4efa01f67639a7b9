// Programs and discs in the browser's localStorage, one key each. A write is finished when it returns, so there is
// no moment at which a reload would lose it.

import { part } from "../dom.ts";
import { tell } from "../notices.ts";
import { Signal } from "../signal.ts";
import { recall, remember } from "./preferences.ts";

/** The version of the records. docs/browser.md describes them. */
const VERSION = 1;

export interface Item {
  id: string;
  name: string;
  /** A program's text, or a disc image in packed form. */
  content: string;
  /** The lesson or link that it came from, which finds it again. */
  origin?: string;
  /** When it was last saved, in milliseconds since 1970. */
  saved?: number;
  /** This changes with every save, which shows whether another tab has written the item. */
  revision?: string;
}

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join("");
}

/** What the browser would not store, by key. It stays here, so that it is safe until the page is closed. */
const unsaved = new Map<string, Item>();

function warn(failure?: unknown): void {
  const banner = part("#storage-warning");
  if (failure === undefined) {
    banner.hidden ||= unsaved.size === 0;
    return;
  }
  const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
  banner.textContent = isFull
    ? "The browser's storage is full, so your latest work is not saved. Download it, or delete something under Files."
    : "The browser refuses storage to this page, so your work is not saved. Download it before you leave.";
  banner.hidden = false;
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

export class Store<Kept extends Item> {
  readonly changed = new Signal();
  private readonly prefix: string;

  constructor(private readonly kind: "program" | "disc") {
    this.prefix = `locobas.${kind}.`;
    addEventListener("storage", () => this.changed.send());
  }

  /** Every item, the latest first. */
  list(): Kept[] {
    const keys = new Set(unsaved.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch (failure) {
      warn(failure);
    }
    const ids = [...keys].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
    return ids.flatMap((id) => this.get(id) ?? []).sort((one, other) => (other.saved ?? 0) - (one.saved ?? 0));
  }

  get(id: string): Kept | undefined {
    return (unsaved.get(this.prefix + id) as Kept | undefined) ?? this.read(id);
  }

  /** The item that this tab had open, or else the one that any tab opened last. */
  lastUsed(): Kept | undefined {
    const ids = [recall("sessionStorage", this.kind), recall("localStorage", this.kind)];
    return ids.flatMap((id) => (id === undefined ? [] : (this.get(id) ?? [])))[0];
  }

  use(item: Kept): void {
    remember("sessionStorage", this.kind, item.id);
    remember("localStorage", this.kind, item.id);
  }

  /** The item that came from a lesson or a link. Of several copies, this tab's own comes first. */
  from(origin: string): Kept | undefined {
    return [this.lastUsed(), ...this.list()].find((item) => item?.origin === origin);
  }

  /** Gives the item as it was saved. If another tab has changed it meanwhile, this saves a copy and leaves that. */
  save(item: Kept): Kept {
    let next = { ...item, saved: Date.now() };
    try {
      if (localStorage.getItem(this.prefix + item.id) !== null && !this.isAsLeft(item)) {
        unsaved.delete(this.prefix + item.id);
        next = { ...next, id: newId(), name: this.freeName(item.name) };
        tell(`Another tab has changed “${item.name}”, so this one carries on with a copy, “${next.name}”.`);
      }
      const revision = newId();
      localStorage.setItem(this.prefix + next.id, JSON.stringify({ ...next, revision, version: VERSION }));
      next = { ...next, revision };
      unsaved.delete(this.prefix + next.id);
      warn();
    } catch (failure) {
      unsaved.set(this.prefix + next.id, next);
      warn(failure);
    }
    this.changed.send();
    return next;
  }

  remove(id: string): void {
    unsaved.delete(this.prefix + id);
    try {
      localStorage.removeItem(this.prefix + id);
      warn();
    } catch (failure) {
      warn(failure);
    }
    this.changed.send();
  }

  /** Whether the browser has refused the latest save of an item. */
  isUnsaved(item: Kept): boolean {
    return unsaved.has(this.prefix + item.id);
  }

  /** `name`, with a number after it if it is taken. */
  freeName(name: string): string {
    const taken = new Set(this.list().map((item) => item.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
    return free;
  }

  private isAsLeft(item: Kept): boolean {
    return item.revision !== undefined && this.read(item.id)?.revision === item.revision;
  }

  /** A record that is damaged, or from a later version, is passed over and never overwritten. */
  private read(id: string): Kept | undefined {
    try {
      const record = JSON.parse(localStorage.getItem(this.prefix + id) ?? "{}") as Kept & { version?: number };
      const isSound = typeof record.name === "string" && typeof record.content === "string";
      return isSound && record.version === VERSION ? { ...record, id } : undefined;
    } catch {
      return undefined;
    }
  }
}
