// What the machine says in words: its output as text, and the explanation of an error.

import { button, element, fill, iconButton, part } from "../dom.ts";
import type { Diagnostic, Excerpt } from "../model.ts";
import type { Machine } from "./machine.ts";

/** The most characters of output that the page keeps. */
const LONGEST_TRANSCRIPT = 50_000;
/** Output is added this often, so that a screen reader gets phrases and a flood does not slow the page. */
const TRANSCRIPT_MILLISECONDS = 150;

export function keepTranscript(machine: Machine): void {
  const log = part("#transcript");
  let waiting = "";
  let length = 0;
  const flush = (): void => {
    const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 20;
    log.append(waiting);
    length += waiting.length;
    waiting = "";
    while (length > LONGEST_TRANSCRIPT && log.firstChild) {
      length -= log.firstChild.textContent?.length ?? 0;
      log.firstChild.remove();
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  };
  machine.reported.listen(({ transcript }) => {
    if (transcript && !waiting) setTimeout(flush, TRANSCRIPT_MILLISECONDS);
    waiting = (waiting + transcript).slice(-LONGEST_TRANSCRIPT / 2);
  });
  machine.restarted.listen(() => {
    log.replaceChildren();
    [waiting, length] = ["", 0];
  });
}

export function drawExcerpt({ before, marked, after }: Excerpt): HTMLElement {
  return element("code", { class: "excerpt" }, before, element("mark", {}, marked), after);
}

/** Shows the latest error under the screen, until something else runs. */
export function explainErrors(machine: Machine, showLine: (line: number) => void): void {
  const card = part("#diagnostic");
  let wasRunning = false;
  const show = ({ headline, line, excerpt, hint }: Diagnostic): void => {
    const words = element(
      "div",
      { class: "grow" },
      element("b", {}, headline),
      element("p", {}, drawExcerpt(excerpt)),
      hint && element("p", {}, hint),
      line !== null && button(`Go to line ${line}`, () => showLine(line), undefined, "small"),
    );
    fill(card, words, iconButton("Dismiss the error", () => (card.hidden = true), "close", "quiet small"));
    card.hidden = false;
    // On a phone the card is under the keys. They stay in place for a slip at the prompt, which is soon typed again.
    if (line !== null) card.scrollIntoView({ block: "nearest" });
  };
  machine.reported.listen(({ diagnostic, activity }) => {
    if (diagnostic) show(diagnostic);
    else if (activity === "running" && !wasRunning) card.hidden = true;
    wasRunning = activity === "running";
  });
  machine.restarted.listen(() => (card.hidden = true));
}
