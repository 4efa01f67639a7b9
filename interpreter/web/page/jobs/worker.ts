// Runs one long job, away from the page's thread.

import * as wasm from "../../pkg/locobas_web.js";
import type { Reply, Request } from "./messages.ts";

const reply = (message: Reply): void => postMessage(message);
const progress = (label: string, fraction: number): void => reply({ progress: { label, fraction } });

addEventListener("message", ({ data: { module, job } }: MessageEvent<Request>) => {
  try {
    wasm.initSync({ module });
    if (job.kind === "mark") reply({ result: wasm.mark(job.cases, job.text, progress) });
    else if (job.kind === "compare") reply({ result: wasm.compare(job.game, job.name, job.text, progress) });
    else reply({ result: wasm.play_match(job.game, job.name, job.text, job.opponent, progress) });
  } catch (failure) {
    reply({ failure: failure instanceof Error ? failure.message : String(failure) });
  }
});
