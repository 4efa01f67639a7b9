// The shapes of the JSON that the wasm module sends. Each has its twin in ../src.

export interface Span {
  from: number;
  to: number;
}

/** A listed line, with the part of it that matters. */
export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

export interface Diagnostic {
  headline: string;
  line: number | null;
  excerpt: Excerpt;
  hint: string | null;
}

/** What the machine has done since it was last asked, and how it stands. */
export interface Report {
  transcript: string;
  diagnostic: Diagnostic | null;
  activity: "ready" | "running" | "paused";
  /** What a native search is doing. */
  progress: string | null;
  fullSpeed: boolean;
}

/** A program as text. `tokens` is the exact program, packed, if the text cannot hold all of it. */
export interface Listing {
  text: string;
  tokens?: string;
}

export interface Opened {
  listing: Listing;
  warnings: string[];
  /** Whether the file has replaced the disc in the drive. */
  hasDisc: boolean;
}

/** The tape or the binary that was last opened. */
export interface Source {
  name: string;
  isTape: boolean;
}

export interface Catalogue {
  files: { name: string; kilobytes: number }[];
  freeKilobytes: number;
}

export interface Value {
  name: string;
  value: string;
  /** Whether the last step assigned it. */
  fresh: boolean;
}

export interface DebugView {
  paused: boolean;
  /** Whether the machine stands still, which it also does between the steps of slow motion. */
  held: boolean;
  wantsKey: boolean;
  first: number;
  last: number;
  position: number;
  line: number | null;
  excerpt: Excerpt | null;
  state: string;
  /** Why it stopped, or what came of the last command. */
  note: string | null;
  /** The Z80, while the debugger is in machine code. */
  processor: { instruction: string; registers: [name: string, value: string][] } | null;
  variables: Value[];
  /** A large array's elements are sent only while it is unfolded, and a small one's unless it is folded. */
  arrays: { name: string; size: number; elements: Value[] }[];
  stack: [keyword: string, detail: string, place: string][];
  watches: string[];
}

export interface Edit extends Span {
  insert: string;
}

export interface Finding extends Span {
  severity: "error" | "warning";
  message: string;
  advice: string | null;
  fixes: { title: string; edits: Edit[] }[];
}

export interface Colour extends Span {
  kind: string;
}

export interface Hover extends Span {
  text: string;
}

export interface Completions extends Span {
  options: { label: string; detail: string }[];
}

export interface BuiltIn {
  name: string;
  description: string;
  text: string;
}

/** A program's screen as a `data:` address, and its border as a CSS colour. */
export interface Picture {
  address: string;
  border: string;
}

export interface Exercise {
  title: string;
  /** In Markdown. */
  task: string;
  start: string;
  answer: string;
  hints: string[];
  /** The cases and their files, packed. */
  cases: string;
}

export interface Lesson {
  number: number;
  name: string;
  title: string;
  /** In Markdown. */
  page: string;
  exercises: Exercise[];
}

export interface MarkedCase {
  name: string;
  points: number;
  passed: boolean;
  difference: string | null;
  evidence: [heading: string, text: string][];
}

export interface Game {
  name: string;
  title: string;
  /** What a player reads and answers. */
  protocol: string;
  hasMatches: boolean;
}

export interface Progress {
  label: string;
  fraction: number;
}

export function parse<Shape>(json: string): Shape {
  return JSON.parse(json) as Shape;
}
