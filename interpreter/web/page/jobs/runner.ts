// Marking and contests may take minutes. Each runs in a worker of its own, which Stop ends at once.

import { button, element, fill, setText } from "../dom.ts";
import { sentence } from "../notices.ts";
import type { Job, Reply, Request } from "./messages.ts";

/** The bundle of worker.ts. It is text, because a page that is opened from disc cannot load a worker's file. */
declare const WORKER_SOURCE: string;

const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Runs one job at a time, and shows its progress and any failure in `output`. */
export class Runner {
  private worker: Worker | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    readonly output: HTMLElement,
  ) {
    output.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.worker) this.stop();
    });
  }

  start(job: Job, show: (result: string) => void): void {
    this.clear();
    const bar = element("progress", { "aria-label": "Progress" });
    const label = element("p", { class: "faint" }, "Starting…");
    const stop = button("Stop", () => this.stop(), "stop");
    fill(this.output, element("div", { class: "row" }, bar, stop), label);
    stop.focus();

    const worker = (this.worker = new Worker(workerAddress));
    worker.onerror = ({ message }) => this.fail(message || "the browser could not start a worker");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (this.worker !== worker) return;
      if ("progress" in data) {
        bar.value = data.progress.fraction;
        setText(label, data.progress.label);
      } else if ("failure" in data) {
        this.fail(data.failure);
      } else {
        this.finish(() => show(data.result));
      }
    };
    worker.postMessage({ module: this.module, job } satisfies Request);
  }

  clear(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.output.replaceChildren();
  }

  private stop(): void {
    this.finish(() => fill(this.output, element("p", { class: "faint" }, "Stopped.")));
  }

  private fail(reason: string): void {
    this.finish(() => fill(this.output, element("p", { class: "verdict" }, sentence(reason))));
  }

  /** The focus goes from the Stop button to the result, unless the user has moved on. */
  private finish(draw: () => void): void {
    const hadFocus = this.output.contains(document.activeElement);
    this.clear();
    draw();
    this.output.tabIndex = -1;
    if (hadFocus) this.output.focus({ preventScroll: true });
    this.output.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}
