// What the page and its worker say to each other.

import type { Progress } from "../model.ts";

export type Job =
  | { kind: "mark"; text: string; cases: string }
  | { kind: "compare"; text: string; name: string; game: string }
  | { kind: "match"; text: string; name: string; game: string; opponent: string };

export interface Request {
  module: WebAssembly.Module;
  job: Job;
}

/** The result of marking is JSON, and that of a contest is HTML. */
export type Reply = { progress: Progress } | { result: string } | { failure: string };
