// The host's keyboard. A hidden text field takes the focus, so that dead keys, input methods and pasting all work.

import { find } from "../dom.ts";
import { complain, sentence, tell } from "../notices.ts";
import type { Machine } from "./machine.ts";

export class Keyboard {
  private readonly field = find("#keys", HTMLTextAreaElement);
  /** What each key gave when it went down. A modifier may have changed that by the time it comes up. */
  private readonly pressedAs = new Map<string, string>();

  constructor(private readonly machine: Machine) {
    document.addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("keyup", (event) => {
      // macOS does not report the keys that came up while Command was down.
      if (event.key === "Meta") machine.computer.release_keys();
      machine.computer.key_up(event.code, this.pressedAs.get(event.code) ?? event.key);
    });
    document.addEventListener("paste", (event) => {
      if (!this.isForMachine(event)) return;
      event.preventDefault();
      machine.aboutToType.send();
      if (!machine.computer.paste(event.clipboardData?.getData("text") ?? "")) complain("That is too much to paste into a CPC.");
    });
    this.field.addEventListener("input", (event) => {
      if (!(event as InputEvent).isComposing) this.takeField();
    });
    this.field.addEventListener("compositionend", () => this.takeField());
    this.field.addEventListener("blur", () => machine.computer.release_keys());
    addEventListener("blur", () => machine.computer.release_keys());
  }

  get hasFocus(): boolean {
    return document.activeElement === this.field || document.activeElement === document.body;
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  /** With nothing else in focus, keys go to the machine. */
  private isForMachine(event: Event): boolean {
    return this.machine.isLive && (event.target === this.field || event.target === document.body);
  }

  private press(event: KeyboardEvent): void {
    if (!this.isForMachine(event) || event.isComposing || event.defaultPrevented || isForBrowser(event)) return;
    this.machine.aboutToType.send();
    if (event.key === "F6") tell(sentence(this.machine.computer.next_joystick_mode()));
    else if (!this.machine.computer.key_down(event.code, event.key)) return;
    if (event.code && !event.repeat) this.pressedAs.set(event.code, event.key);
    event.preventDefault();
  }

  private takeField(): void {
    this.machine.aboutToType.send();
    this.machine.computer.type_text(this.field.value);
    this.field.value = "";
  }
}

/** The browser keeps Tab, so that the screen is no trap, and its keys for pasting, reloading, zooming and going back. */
function isForBrowser({ key, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): boolean {
  const isShortcut = ctrlKey && !altKey && (/^[vrl+=0-]$/i.test(key) || (shiftKey && /^[a-z]$/i.test(key)));
  return key === "Tab" || metaKey || isShortcut || (altKey && key.startsWith("Arrow"));
}
