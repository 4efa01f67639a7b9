// The keys on screen, in three layers: letters, symbols and a joystick.

import { element, fill, part } from "../dom.ts";
import { icon } from "../icons.ts";
import { lean, SWITCHES, type Joysticks } from "./joystick.ts";
import type { Machine } from "./machine.ts";

type Layer = "letters" | "symbols" | "joystick";

interface Key {
  /** What is printed on it. */
  face: string;
  /** Its name for a screen reader, if that is not its face. */
  label?: string;
  /** What a real keyboard would report in `KeyboardEvent.key`. */
  key?: string;
  width?: number;
  colour?: "red" | "green" | "blue";
}

/** The keys that a row names with more than one character. */
const NAMED: Record<string, Key> = {
  esc: { face: "ESC", label: "Escape", key: "Escape", width: 1.5, colour: "red" },
  del: { face: "DEL", label: "Delete", key: "Backspace", width: 1.5, colour: "green" },
  clr: { face: "CLR", key: "Delete", colour: "green" },
  tab: { face: "TAB", key: "Tab", colour: "green" },
  copy: { face: "COPY", key: "F3", width: 1.5, colour: "green" },
  enter: { face: "ENTER", label: "Enter", key: "Enter", width: 2, colour: "blue" },
  space: { face: "SPACE", label: "Space", key: " ", width: 3 },
  left: { face: "←", label: "Cursor left", key: "ArrowLeft" },
  up: { face: "↑", label: "Cursor up", key: "ArrowUp" },
  down: { face: "↓", label: "Cursor down", key: "ArrowDown" },
  right: { face: "→", label: "Cursor right", key: "ArrowRight" },
  shift: { face: "SHIFT", label: "Shift", key: "Shift", width: 1.5, colour: "green" },
  ctrl: { face: "CTRL", label: "Control", key: "Control", width: 1.5, colour: "green" },
  letters: { face: "abc", label: "Letters", width: 1.5 },
  symbols: { face: "+=$", label: "Symbols", width: 1.5 },
  joystick: { face: "", label: "Joystick", width: 1.5 },
};

const TOP = "esc left up down right copy joystick";
const ROWS: Record<Layer, string[]> = {
  letters: [TOP, "1 2 3 4 5 6 7 8 9 0", "q w e r t y u i o p", 'a s d f g h j k l "', "shift z x c v b n m del", "symbols | space , : enter"],
  symbols: [TOP, "1 2 3 4 5 6 7 8 9 0", "+ - * / = < > ( ) $", "; % & # @ ? ! ' ^ \"", "ctrl \\ [ ] _ £ tab clr del", "letters | space , . enter"],
  joystick: ["esc space enter letters"],
};

const DIRECTIONS = { up: "▲", down: "▼", left: "◀", right: "▶" };
const ALL_DIRECTIONS = SWITCHES.up | SWITCHES.down | SWITCHES.left | SWITCHES.right;

export class TouchKeys {
  private readonly holder = part("#touch-keys");
  /** SHIFT and CTRL stay down until the next key has been pressed. */
  private readonly latched = new Map<string, HTMLElement>();

  constructor(
    private readonly machine: Machine,
    private readonly joysticks: Joysticks,
  ) {
    this.holder.addEventListener("contextmenu", (event) => event.preventDefault());
    this.show("letters");
  }

  private show(layer: Layer): void {
    const hadFocus = this.holder.contains(document.activeElement);
    const row = (names: string): HTMLElement =>
      element("div", { class: "key-row" }, ...names.split(" ").map((name) => this.key(name)));
    fill(this.holder, ...ROWS[layer].map(row), layer === "joystick" && this.joystick());
    if (hadFocus) this.holder.querySelector("button")?.focus();
  }

  private key(name: string): HTMLElement {
    const { face, label, key, width, colour } = NAMED[name] ?? { face: name, key: name };
    const style = `${colour ?? ""} ${face.length > 1 ? "word" : ""}`;
    const made = element("button", { class: style, "aria-label": label, style: `--width: ${width ?? 1}` }, face);
    if (key === undefined) {
      if (name === "joystick") made.append(icon("joystick"));
      made.addEventListener("mousedown", (event) => event.preventDefault());
      made.addEventListener("click", () => this.show(name as Layer));
    } else if (key === "Shift" || key === "Control") {
      made.ariaPressed = String(this.latched.has(key));
      hold(made, () => this.latch(key, made));
    } else {
      hold(made, () => this.press(key), () => this.release(key));
    }
    return made;
  }

  private latch(key: string, control: HTMLElement): void {
    const wasDown = this.latched.delete(key);
    control.ariaPressed = String(!wasDown);
    if (wasDown) return this.machine.computer.key_up("", key);
    this.latched.set(key, control);
    this.machine.computer.key_down("", key);
  }

  private press(key: string): void {
    const typed = key.length === 1 && this.latched.has("Shift") ? key.toUpperCase() : key;
    this.machine.aboutToType.send();
    this.machine.computer.key_down("", typed);
  }

  private release(key: string): void {
    this.machine.computer.key_up("", key);
    for (const [modifier, control] of this.latched) this.latch(modifier, control);
  }

  private joystick(): HTMLElement {
    const control = (face: string, label: string, bit: number, style: string): HTMLElement => {
      const made = element("button", { "aria-label": label, class: style }, face);
      hold(made, () => this.joysticks.touch(bit, bit), () => this.joysticks.touch(bit, 0));
      return made;
    };
    const arrows = Object.entries(DIRECTIONS).map(([name, face]) => {
      const bit = SWITCHES[name as keyof typeof DIRECTIONS];
      const arrow = control(face, `Joystick ${name}`, bit, "");
      arrow.style.gridArea = name;
      return { arrow, bit };
    });
    const pad = element("div", { class: "pad" }, ...arrows.map(({ arrow }) => arrow));
    followThumb(pad, (switches) => {
      this.joysticks.touch(ALL_DIRECTIONS, switches);
      for (const { arrow, bit } of arrows) arrow.classList.toggle("down", (switches & bit) !== 0);
    });
    const fire = [control("2", "Fire 2", SWITCHES.fire2, "blue"), control("FIRE", "Fire", SWITCHES.fire, "red word")];
    return element("div", { class: "joystick" }, pad, element("div", { class: "fire" }, ...fire));
  }
}

/** Makes a button a key that is down for as long as it is touched. It does not take the focus from the screen. */
function hold(control: HTMLElement, press: () => void, release?: () => void): void {
  control.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    control.setPointerCapture(event.pointerId);
    control.classList.add("down");
    press();
  });
  control.addEventListener("lostpointercapture", () => {
    control.classList.remove("down");
    release?.();
  });
  // A click that no pointer made comes from the keyboard or a screen reader.
  control.addEventListener("click", (event) => {
    if (event.detail > 0 || (event as Partial<PointerEvent>).pointerType) return;
    press();
    release?.();
  });
}

/** A thumb can slide round the pad, and between two arrows it presses both. */
function followThumb(pad: HTMLElement, steer: (switches: number) => void): void {
  const follow = (event: PointerEvent): void => {
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = pad.getBoundingClientRect();
    steer(lean((2.4 * (event.clientX - left)) / width - 1.2, (2.4 * (event.clientY - top)) / height - 1.2));
  };
  const begin = (event: PointerEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    pad.setPointerCapture(event.pointerId);
    follow(event);
  };
  pad.addEventListener("pointerdown", begin, { capture: true });
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("lostpointercapture", () => steer(0));
}
