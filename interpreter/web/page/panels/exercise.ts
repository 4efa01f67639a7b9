// The panel of an exercise that came in a link or in a case file.

import * as wasm from "../../pkg/locobas_web.js";
import { count, element, fill, part } from "../dom.ts";
import { parse } from "../model.ts";
import { attempt } from "../notices.ts";
import type { Workspace } from "../workspace.ts";
import type { Marker } from "./marking.ts";

export const NOT_SECRET = "The cases in a link are not secret: anyone who has the link can read them, the hidden ones too.";

export function startExercisePanel({ documents, layout }: Workspace, marker: Marker): void {
  const draw = (): void => {
    const { name, cases, origin } = documents.current;
    // A lesson's exercise is marked on the lesson's own page.
    layout.codeView = cases === undefined || origin?.startsWith("lesson-") ? "code" : "exercise";
    if (layout.view !== "exercise") return;
    if (cases === undefined) return layout.show("code");
    attempt(() => {
      const { task, caseCount } = parse<{ task: string; caseCount: number }>(wasm.describe_cases(cases));
      fill(
        part("#exercise"),
        element("h2", {}, `Exercise: ${name}`),
        task && element("p", { class: "plain-text" }, task),
        element("p", {}, `Write your program in the editor. Marking tries it on ${count(caseCount, "case")}.`),
        ...marker.controls(),
        element("p", { class: "faint" }, NOT_SECRET),
      );
    });
  };
  documents.opened.listen(draw);
  layout.changed.listen(draw);
}
