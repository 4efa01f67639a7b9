// The built-in programs, with their pictures.

import { element, fill, find, part } from "../dom.ts";
import { builtIns, pictureOf } from "../library.ts";
import type { BuiltIn } from "../model.ts";

/** A program goes in the first group whose pattern fits its name. */
const GROUPS = [
  { pattern: /^tictactoe/, title: "The game of 1986", about: "A magazine listing by NT, running at the pace of a real CPC." },
  { pattern: /^(?!demo-|lesson-|player-)/, title: "Games and puzzles with native AI", about: "BASIC draws, and calls the searches with |COMMAND keywords." },
  { pattern: /^demo-/, title: "Demonstrations", about: "What a page of BASIC can do." },
  { pattern: /^lesson-/, title: "From the lessons", about: "Short listings to read and change. Lessons explains each of them." },
];

function tile({ name, description }: BuiltIn): HTMLElement {
  const picture = pictureOf(name);
  return element(
    "a",
    { class: "card tile", href: `#program=${name}` },
    picture && element("img", { src: picture.address, alt: "", width: 640, height: 400, style: `background: ${picture.border}` }),
    element("b", {}, name),
    element("span", { class: "faint" }, description),
  );
}

export function drawGallery(): void {
  const programs = builtIns();
  const sections = GROUPS.flatMap((group) => {
    const members = programs.filter(({ name }) => GROUPS.find(({ pattern }) => pattern.test(name)) === group);
    const tiles = element("div", { class: "tiles" }, ...members.map(tile));
    return [element("h2", {}, group.title), element("p", {}, group.about), tiles];
  });
  fill(part("#gallery"), ...sections);
  find("#welcome-picture", HTMLImageElement).src = pictureOf("tictactoe")?.address ?? "";
}
