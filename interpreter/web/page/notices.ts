// Short messages at the foot of the page, and questions in a dialog.

import { button, element, iconButton, part, type Child } from "./dom.ts";

const NEWS_MILLISECONDS = 8000;
const MOST_NOTICES = 3;

function post(text: string, style: string): HTMLElement {
  const list = part("#notices");
  const dismiss = iconButton("Dismiss", () => notice.remove(), "close", "quiet small");
  const notice = element("div", { class: `notice ${style}` }, element("span", {}, text), dismiss);
  const others = [...list.children].filter((other) => other.textContent !== text);
  list.replaceChildren(...others.slice(1 - MOST_NOTICES), notice);
  return notice;
}

/** Shows news for a few seconds. */
export function tell(text: string): void {
  const notice = post(text, "");
  setTimeout(() => notice.remove(), NEWS_MILLISECONDS);
}

/** Shows a failure until it is dismissed. */
export function complain(text: string): void {
  post(text, "bad").role = "alert";
}

export function clearNotices(): void {
  part("#notices").replaceChildren();
}

/** An error's message as a sentence. Those from Rust start in lower case and have no full stop. */
export function sentence(failure: unknown): string {
  const text = failure instanceof Error ? failure.message : String(failure);
  const capitalised = text.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return /[.?!]$/.test(text) ? capitalised : `${capitalised}.`;
}

/** Does something that may be refused, and shows the reason if it is. Says whether it was done. */
export function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (failure) {
    if (failure instanceof WebAssembly.RuntimeError) throw failure;
    complain(sentence(failure));
    return false;
  }
}

/** Asks before going on. `fields` are part of the form, so the browser checks their values. */
export function ask(title: string, verb: string, fields: Child[], action: () => void): void {
  const buttons = element(
    "div",
    { class: "row" },
    element("button", { class: "primary" }, verb),
    button("Cancel", () => dialog.close(), undefined, "quiet"),
  );
  const form = element("form", { class: "prose" }, element("h2", {}, title), ...fields, buttons);
  const dialog = element("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    attempt(action);
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
