// The symbols of the page, by what they stand for.

import * as lucide from "lucide";

const ICONS = {
  back: lucide.StepBack,
  camera: lucide.Camera,
  close: lucide.X,
  code: lucide.SquareTerminal,
  compare: lucide.Swords,
  copy: lucide.Copy,
  debug: lucide.Bug,
  delete: lucide.Trash2,
  download: lucide.Download,
  error: lucide.CircleX,
  expand: lucide.Maximize,
  files: lucide.Save,
  gallery: lucide.LayoutGrid,
  help: lucide.CircleHelp,
  hint: lucide.Lightbulb,
  joystick: lucide.Joystick,
  keyboard: lucide.Keyboard,
  lessons: lucide.GraduationCap,
  line: lucide.ArrowDownToLine,
  mark: lucide.ListChecks,
  muted: lucide.VolumeX,
  new: lucide.FilePlus,
  next: lucide.ChevronRight,
  open: lucide.FolderOpen,
  over: lucide.RedoDot,
  passed: lucide.CircleCheck,
  pause: lucide.Pause,
  play: lucide.Play,
  previous: lucide.ChevronLeft,
  renumber: lucide.ListOrdered,
  reset: lucide.Power,
  rewind: lucide.Rewind,
  share: lucide.Link,
  slow: lucide.Snail,
  sound: lucide.Volume2,
  speed: lucide.Zap,
  step: lucide.StepForward,
  stop: lucide.Square,
  theme: lucide.SunMoon,
  transcript: lucide.ScrollText,
  warning: lucide.TriangleAlert,
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  return lucide.createElement(ICONS[name], { "aria-hidden": "true" });
}

/** Gives a control another symbol. */
export function setIcon(control: HTMLElement, name: IconName): void {
  if (control.dataset.icon === name) return;
  control.dataset.icon = name;
  control.querySelector("svg")?.replaceWith(icon(name));
}

/** Draws the symbols that index.html names. A control with only a symbol gets its label as a tooltip. */
export function drawIcons(): void {
  for (const control of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    control.prepend(icon(control.dataset.icon as IconName));
    if (control.ariaLabel) control.title ||= control.ariaLabel;
  }
}
