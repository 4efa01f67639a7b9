// The toolbar above the screen and the status line under it.

import { onClick, part, setText } from "../dom.ts";
import { setIcon } from "../icons.ts";
import type { Report } from "../model.ts";
import { preference, setPreference } from "../storage/preferences.ts";
import { Joysticks } from "./joystick.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Machine } from "./machine.ts";
import { Speaker } from "./speaker.ts";
import { TouchKeys } from "./touch-keys.ts";

const ACTIVITIES: Record<Report["activity"], { words: string; lamp: string }> = {
  ready: { words: "Ready", lamp: "lamp" },
  running: { words: "Running", lamp: "lamp good" },
  paused: { words: "Paused in the debugger", lamp: "lamp warn" },
};

export function startControls(machine: Machine, keyboard: Keyboard): void {
  const { computer } = machine;
  const speaker = new Speaker(machine);
  new TouchKeys(machine, new Joysticks(machine));

  onClick("#stop", () => computer.stop());
  onClick("#full-speed", () => computer.toggle_full_speed());
  remembered("sound", true, (isOn) => {
    speaker.isOn = isOn;
    setIcon(part("#sound"), isOn ? "sound" : "muted");
  });
  const isTouched = matchMedia("(pointer: coarse)").matches;
  remembered("show-keys", isTouched, (isOn) => (part("#touch-keys").hidden = !isOn));
  remembered("show-transcript", !isTouched && matchMedia("(min-width: 1181px)").matches, (isOn) => {
    const log = part("#transcript");
    log.classList.toggle("unseen", !isOn);
    log.tabIndex = isOn ? 0 : -1;
  });
  startFullScreen();

  // After a click the next key should reach the program. Someone who has tabbed to a button stays on it.
  part("#computer .toolbar").addEventListener("click", (event) => {
    if (event.detail > 0) keyboard.focus();
  });

  const [lamp, hint, speed] = [part("#activity"), part("#focus-hint"), part("#full-speed")];
  machine.reported.listen(({ activity, progress, fullSpeed }) => {
    setText(lamp, progress ?? ACTIVITIES[activity].words);
    if (lamp.className !== ACTIVITIES[activity].lamp) lamp.className = ACTIVITIES[activity].lamp;
    if (speed.ariaPressed !== String(fullSpeed)) speed.ariaPressed = String(fullSpeed);
    const advice = activity === "running" ? "Esc twice stops the program" : "Your keys go to the CPC";
    setText(hint, keyboard.hasFocus ? advice : "Click the screen to type on it");
  });
}

/** Makes a button a switch that keeps its setting from one visit to the next. */
function remembered(id: string, usual: boolean, apply: (isOn: boolean) => void): void {
  let isOn = preference(id) ?? usual;
  const update = (): void => {
    part(`#${id}`).ariaPressed = String(isOn);
    apply(isOn);
  };
  onClick(`#${id}`, () => {
    isOn = !isOn;
    setPreference(id, isOn);
    update();
  });
  update();
}

interface LockableKeyboard {
  keyboard?: { lock(keys: string[]): Promise<void> };
}

/** The machine fills the page, which is all that an iPhone allows, and then the display if the browser agrees. */
function startFullScreen(): void {
  const [computer, control] = [part("#computer"), part("#full-screen")];
  const setFilling = (isFilling: boolean): void => {
    computer.classList.toggle("filling", isFilling);
    control.ariaPressed = String(isFilling);
  };
  const enter = async (): Promise<void> => {
    await computer.requestFullscreen();
    // With the lock, Esc goes to the CPC, and only a long press leaves the full screen.
    await (navigator as LockableKeyboard).keyboard?.lock(["Escape"]);
  };
  control.addEventListener("click", () => {
    const isWanted = !computer.classList.contains("filling");
    setFilling(isWanted);
    if (isWanted) enter().catch(() => undefined);
    else if (document.fullscreenElement) void document.exitFullscreen();
  });
  document.addEventListener("fullscreenchange", () => setFilling(document.fullscreenElement !== null));
}
