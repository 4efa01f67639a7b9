// The help dialog, which looks words up in the manual.

import * as wasm from "../../pkg/locobas_web.js";
import { find, onClick, part } from "../dom.ts";
import { sentence } from "../notices.ts";

export function startHelp(): void {
  const [field, entry] = [find("#help-word", HTMLInputElement), part("#help-entry")];
  onClick("#help", () => find("#help-dialog", HTMLDialogElement).showModal());
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
  field.addEventListener("input", () => {
    entry.hidden = !field.value.trim();
    try {
      entry.textContent = wasm.explain(field.value);
    } catch (failure) {
      entry.textContent = sentence(failure);
    }
  });
}
