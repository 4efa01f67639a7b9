// The lessons' Markdown as elements. It is built from tokens, so that no text is ever read as HTML.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { element, type Child } from "../dom.ts";

/** Draws a block of code. */
export type DrawCode = (text: string) => HTMLElement;

export function markdown(text: string, drawCode: DrawCode): Child[] {
  const all = (tokens: Token[] = []): Child[] => (tokens as MarkedToken[]).flatMap(one);
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, ...all(cell.tokens))));
  const one = (token: MarkedToken): Child | Child[] => {
    switch (token.type) {
      case "heading":
        return element(token.depth === 1 ? "h2" : token.depth === 2 ? "h3" : "h4", {}, ...all(token.tokens));
      case "paragraph":
        return element("p", {}, ...all(token.tokens));
      case "strong":
      case "em":
      case "blockquote":
        return element(token.type, {}, ...all(token.tokens));
      case "list":
        return element(token.ordered ? "ol" : "ul", {}, ...token.items.map((item) => element("li", {}, ...all(item.tokens))));
      case "table": {
        const table = element("table", {}, row("th", token.header), ...token.rows.map((cells) => row("td", cells)));
        return element("div", { class: "scrolls" }, table);
      }
      case "code":
        return drawCode(token.text);
      case "codespan":
        return element("code", {}, token.text);
      // A link leads to another file of the repository, which the site does not have.
      case "link":
        return all(token.tokens);
      case "text":
        return token.tokens ? all(token.tokens) : token.text;
      case "escape":
        return token.text;
      case "space":
      case "image":
        return [];
      default:
        return token.raw;
    }
  };
  return all(Lexer.lex(text));
}
