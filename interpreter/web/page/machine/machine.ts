// Keeps the CPC running between the browser's frames, and draws its screen.

import { Computer } from "../../pkg/locobas_web.js";
import { find, part } from "../dom.ts";
import { parse, type Report, type Source } from "../model.ts";
import { Signal } from "../signal.ts";

export class Machine {
  readonly computer = new Computer();
  /** Sent once for each frame that is drawn. */
  readonly reported = new Signal<Report>();
  /** Sent before a key reaches the machine. */
  readonly aboutToType = new Signal();
  /** Sent when another program has been started, or the machine has been reset. */
  readonly restarted = new Signal();

  private readonly canvas = find("#screen", HTMLCanvasElement);
  private readonly monitor = part("#monitor");
  private readonly context = this.canvas.getContext("2d", { alpha: false });
  /** A message comes back without the few milliseconds that a timer would add, which full speed cannot spare. */
  private readonly immediate = new MessageChannel();
  private timer: number | undefined;
  private isWanted = true;
  private isScheduled = false;

  constructor() {
    this.immediate.port1.onmessage = () => this.advance();
    document.addEventListener("visibilitychange", () => this.wake());
    this.wake();
    requestAnimationFrame(() => this.draw());
  }

  /** Whether time is passing for the machine. It stands still while it is out of sight. */
  get isLive(): boolean {
    return this.isWanted && !document.hidden;
  }

  get source(): Source | null {
    return parse<Source | null>(this.computer.source());
  }

  setWanted(isWanted: boolean): void {
    this.isWanted = isWanted;
    this.wake();
  }

  private wake(): void {
    if (!this.isLive || this.isScheduled) return;
    clearTimeout(this.timer);
    this.computer.resume();
    this.advance();
  }

  private advance(): void {
    this.isScheduled = false;
    if (!this.isLive) return;
    const wait = this.computer.advance();
    this.isScheduled = true;
    if (wait > 0) this.timer = window.setTimeout(() => this.advance(), wait);
    else this.immediate.port2.postMessage(null);
  }

  private draw(): void {
    if (this.isLive) {
      this.paint();
      this.reported.send(parse<Report>(this.computer.report()));
    }
    requestAnimationFrame(() => this.draw());
  }

  private paint(): void {
    const pixels = this.computer.changed_picture();
    if (!pixels) return;
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), Computer.picture_width());
    if (this.canvas.height !== image.height) [this.canvas.width, this.canvas.height] = [image.width, image.height];
    this.context?.putImageData(image, 0, 0);
    this.monitor.style.backgroundColor = `rgb(${pixels.subarray(0, 3).join(" ")})`;
  }
}
