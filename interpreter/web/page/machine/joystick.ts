// Joystick 0 is worked by any gamepad, and by the pad on screen.

import type { Machine } from "./machine.ts";

/** The bits of JOY. */
export const SWITCHES = { up: 1, down: 2, left: 4, right: 8, fire: 16, fire2: 32 };

/** How far a stick must lean to close a switch. */
const DEAD_ZONE = 0.4;

/** The buttons of a gamepad with the standard mapping. */
const BUTTONS: [number, number][] = [
  [12, SWITCHES.up],
  [13, SWITCHES.down],
  [14, SWITCHES.left],
  [15, SWITCHES.right],
  [0, SWITCHES.fire],
  [2, SWITCHES.fire],
  [1, SWITCHES.fire2],
  [3, SWITCHES.fire2],
];

/** The switches that a stick closes. Each axis runs from -1 to 1, with down and right positive. */
export function lean(x: number, y: number): number {
  const along = (value: number, less: number, more: number): number =>
    value < -DEAD_ZONE ? less : value > DEAD_ZONE ? more : 0;
  return along(x, SWITCHES.left, SWITCHES.right) | along(y, SWITCHES.up, SWITCHES.down);
}

function switchesOf(pad: Gamepad): number {
  const pressed = BUTTONS.filter(([button]) => pad.buttons[button]?.pressed);
  return pressed.reduce((all, [, bit]) => all | bit, lean(pad.axes[0] ?? 0, pad.axes[1] ?? 0));
}

function gamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A page in a frame, or one that is not served securely, may be denied them.
    return [];
  }
}

export class Joysticks {
  private onScreen = 0;

  constructor(private readonly machine: Machine) {
    machine.reported.listen(() => this.update());
  }

  /** Sets those switches of the pad on screen that are in `mask`. */
  touch(mask: number, switches: number): void {
    this.onScreen = (this.onScreen & ~mask) | switches;
    this.update();
  }

  private update(): void {
    this.machine.computer.set_joystick(gamepads().reduce((all, pad) => all | switchesOf(pad), this.onScreen));
  }
}
