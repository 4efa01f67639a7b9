// The gallery's pictures, made by running each built-in program in the wasm module.

import * as wasm from "../pkg/locobas_web.js";
import { parse, type BuiltIn, type Picture } from "../page/model.ts";

interface Scene {
  /** Scripted keys, spelt as for `--keys`. */
  keys: string;
  /** The machine time at which the picture is taken, unless the program stops sooner. */
  seconds: number;
}

const USUAL: Scene = { keys: "", seconds: 20 };

/** The programs that look their best only after some keys, or at some other time. */
const SCENES: Record<string, Partial<Scene>> = {
  tictactoe: { keys: "18", seconds: 60 },
  "tictactoe-duel": { keys: " 18" },
  maze: { keys: "4s", seconds: 16 },
  connect4: { keys: "443526" },
  tetris: { keys: "a", seconds: 30 },
  "lesson-02-variables": { keys: "Ada\\r10\\r" },
  "lesson-03-decisions": { keys: "1\\r20\\r6\\r" },
  "lesson-05-strings": { keys: "Hal, zoo\\r" },
  "lesson-11-states": { keys: "1\\r5\\r4\\r" },
  "lesson-14-player": { keys: "XX.OO.X..\\r" },
};

/** A picture of each program. A player for `compare` only reads and answers, so it has none. */
export function pictures(module: Uint8Array): Record<string, Picture> {
  wasm.initSync({ module });
  const programs = parse<BuiltIn[]>(wasm.built_in_programs()).filter(({ name }) => !name.startsWith("player-"));
  const entries = programs.map(({ name, text }): [string, Picture] => {
    const { keys, seconds } = { ...USUAL, ...SCENES[name] };
    const bytes = Buffer.from(wasm.picture_of(text, keys, seconds));
    return [name, { border: `#${bytes.toString("hex", 0, 3)}`, address: `data:image/png;base64,${bytes.toString("base64", 3)}` }];
  });
  return Object.fromEntries(entries);
}
