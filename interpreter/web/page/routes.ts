// What follows the # in the page's address: a built-in program, a lesson, or a link made by Share.

import * as wasm from "../pkg/locobas_web.js";
import { builtIns } from "./library.ts";
import { attempt, clearNotices } from "./notices.ts";
import type { Lessons } from "./panels/lessons.ts";
import type { Workspace } from "./workspace.ts";

/** Takes the fragment out of the address, so that a reload opens the editor's document and not the link again. */
function dropFragment(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

export class Routes {
  private isFollowing = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly lessons: Lessons,
  ) {
    const { documents, layout } = workspace;
    addEventListener("hashchange", () => this.follow());
    // A link to the address that the page has already makes no event.
    document.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")?.href === location.href) this.follow();
    });
    const leave = (): void => {
      if (!this.isFollowing && layout.view !== "lessons") dropFragment();
    };
    documents.opened.listen(leave);
    documents.firstSaved.listen(leave);
    layout.changed.listen(() => {
      if (location.hash.startsWith("#lesson")) leave();
    });
  }

  /** Opens whatever the address names. Says whether that was anything. */
  follow(): boolean {
    const fragment = location.hash.slice(1);
    if (!fragment) return false;
    clearNotices();
    this.isFollowing = true;
    const isOpen = attempt(() => this.open(fragment));
    this.isFollowing = false;
    return isOpen;
  }

  /** Opens a fragment, or the whole of a link to any copy of the site. It throws if that is not understood. */
  open(link: string): void {
    const fragment = link.slice(link.indexOf("#") + 1).trim();
    const fields = new URLSearchParams(fragment);
    const [program, lesson] = [fields.get("program"), fields.get("lesson")];
    if (program !== null) this.openBuiltIn(program);
    else if (lesson !== null) this.lessons.open(lesson);
    else this.openShared(fragment);
  }

  private openBuiltIn(name: string): void {
    const found = builtIns().find((program) => program.name === name.toLowerCase());
    if (!found) throw new Error(`there is no built-in program called “${name.slice(0, 60)}”. The gallery has them all`);
    this.workspace.play({ name: found.name, content: found.text });
    this.workspace.layout.show("code", "machine");
  }

  private openShared(fragment: string): void {
    const { documents, layout } = this.workspace;
    const shared = wasm.open_link(fragment);
    const { name, file, cases, identity: link } = shared;
    shared.free();
    const work = cases === undefined ? undefined : documents.store.from(link);
    if (work) {
      this.workspace.switchTo(() => documents.open(work));
    } else {
      this.workspace.start(name, file, { name, link, cases, origin: cases && link });
      if (cases !== undefined) documents.current.start = documents.current.content;
    }
    if (cases === undefined) layout.show("code", "machine");
    else layout.show("exercise");
  }
}
