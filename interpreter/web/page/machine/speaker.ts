// Plays the machine's sound by keeping a short queue of buffers ahead of the audio clock.

import { Computer } from "../../pkg/locobas_web.js";
import type { Machine } from "./machine.ts";

/** The seconds of sound that are queued, which is enough to bridge a few late frames. */
const LEAD = 0.08;

export class Speaker {
  isOn = true;
  private context: AudioContext | undefined;
  /** Where the queue ends, in sample frames of the audio clock. Whole frames make buffers join without a click. */
  private end = 0;

  constructor(private readonly machine: Machine) {
    // A browser lets sound start only from something that the user does.
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.start(), { capture: true });
    machine.reported.listen(() => this.topUp());
  }

  private start(): void {
    this.context ??= new AudioContext({ sampleRate: Computer.sample_rate() });
    if (this.context.state !== "running") void this.context.resume();
  }

  private topUp(): void {
    const context = this.context;
    if (context?.state !== "running") return;
    const rate = context.sampleRate;
    const now = Math.ceil(context.currentTime * rate);
    if (this.end < now) this.end = now + Math.round((LEAD * rate) / 2);
    const samples = this.machine.computer.sound(Math.max(0, now + Math.round(LEAD * rate) - this.end));
    const frames = samples.length / 2;
    if (this.isOn && samples.some((sample) => sample !== 0)) {
      const buffer = context.createBuffer(2, frames, rate);
      for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, index) => index % 2 === side), side);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.end / rate);
    }
    this.end += frames;
  }
}
