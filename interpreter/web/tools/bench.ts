// Runs the programs of tests/bench at full speed, in the page and natively, and prints the ratio of their times.
//
//     npm run bench -- ../../target/release/locobas [PROGRAM...]
//
// A program must print a checksum, and must run for several frames, so that the page shows it running.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import { launch } from "./chromium.ts";
import { serve } from "./server.ts";

const FOLDER = "../../tests/bench/programs";
/** A busy computer slows even CPU time by half, so the best of a few rounds is not steady. */
const ROUNDS = 10;

interface Run {
  /** CPU seconds. */
  seconds: number;
  checksum: string;
}

function checksumIn(output: string): string {
  return /checksum.*/.exec(output)?.[0].trim() ?? "";
}

function runNatively(locobas: string, file: string): Run {
  // The last line of `times` has the user and system time of the shell's children.
  const output = execFileSync("bash", ["-c", '"$0" run "$1" --headless --speed max; times', locobas, file], { encoding: "utf8" });
  const times = [...output.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return { seconds: times.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0), checksum: checksumIn(output) };
}

/** Drops a program on the page, and waits until the lamp says that it has ended. The page runs this. */
function dropAndWait(text: string): Promise<void> {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "bench.bas"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
  const lamp = document.querySelector("#activity") as HTMLElement;
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (lamp.textContent !== "Ready") return;
      observer.disconnect();
      resolve();
    }).observe(lamp, { childList: true, characterData: true, subtree: true });
  });
}

/** This counts all the work of the page's thread until the program ends, so loading the file and drawing are included. */
async function runInPage(page: Page, file: string): Promise<Run> {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const printed = page.getByRole("log", { name: "Output as text" });
  await page.getByRole("button", { name: "Reset the machine" }).click();
  await printed.filter({ hasText: "Ready" }).waitFor();
  const before = await busy();
  await page.evaluate(dropAndWait, readFileSync(file, "utf8"));
  // The output as text comes many frames later, and those are no part of the run.
  const seconds = (await busy()) - before;
  await tools.detach();
  return { seconds, checksum: checksumIn((await printed.filter({ hasText: /checksum.*\n/ }).textContent()) ?? "") };
}

const [locobas, ...chosen] = process.argv.slice(2);
if (!locobas) throw new Error("Give the path of a release build of locobas.");
const files = chosen.length > 0 ? chosen : readdirSync(FOLDER).filter((name) => name.endsWith(".bas")).map((name) => `${FOLDER}/${name}`);

const [site, browser] = await Promise.all([serve("dist"), launch()]);
const page = await browser.newPage();
await page.goto(site.address);
await page.getByRole("button", { name: "Full speed" }).click();

console.log("program      native   browser  ratio");
const ratios: number[] = [];
for (const file of files) {
  let [native, inPage] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const [one, other] = [runNatively(locobas, file), await runInPage(page, file)];
    if (!one.checksum || one.checksum !== other.checksum) throw new Error(`${file}: "${one.checksum}" natively, "${other.checksum}" in the page`);
    [native, inPage] = [Math.min(native, one.seconds), Math.min(inPage, other.seconds)];
  }
  ratios.push(inPage / native);
  console.log(`${basename(file, ".bas").padEnd(12)} ${native.toFixed(2)} s   ${inPage.toFixed(2)} s   ${(inPage / native).toFixed(2)}`);
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`The geometric mean of the ratios is ${mean.toFixed(2)}, and the largest is ${Math.max(...ratios).toFixed(2)}.`);
await browser.close();
site.close();
