// What is built in: the programs, their pictures and the lessons.

import * as wasm from "../pkg/locobas_web.js";
import { parse, type BuiltIn, type Lesson, type Picture } from "./model.ts";

/** The build runs the programs and fills this in. */
declare const PICTURES: Record<string, Picture>;

const pictures = PICTURES;
let course: Lesson[] | undefined;

export function builtIns(): BuiltIn[] {
  return parse<BuiltIn[]>(wasm.built_in_programs());
}

export function lessons(): Lesson[] {
  return (course ??= parse<Lesson[]>(wasm.lessons()));
}

export function pictureOf(name: string): Picture | undefined {
  return pictures[name];
}
