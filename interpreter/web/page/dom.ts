// Building and finding elements. A string is always added as a text node, so nothing from a link, a file or a
// program can become markup.

import { icon, type IconName } from "./icons.ts";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

/** Replaces the children, leaving out those that are absent. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/** Changes the text only if it differs, so that a screen reader does not say it again. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function button(label: string, action: () => void, symbol?: IconName, style?: string): HTMLButtonElement {
  const made = element("button", { type: "button", class: style }, symbol && icon(symbol), label);
  made.addEventListener("click", action);
  return made;
}

/** A button that shows only its symbol. */
export function iconButton(label: string, action: () => void, symbol: IconName, style = "quiet"): HTMLButtonElement {
  const made = button("", action, symbol, style);
  made.ariaLabel = made.title = label;
  return made;
}

export function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

export function part(selector: string): HTMLElement {
  return find(selector, HTMLElement);
}

export function parts(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

export function onClick(selector: string, action: (target: HTMLElement) => void): void {
  for (const target of parts(selector)) target.addEventListener("click", () => action(target));
}

/** Such as "1 case" and "3 cases". */
export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
