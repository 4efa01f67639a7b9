import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { data, locobas, scratchFile as file, share, visit } from "./browser.ts";

const DOUBLE = `Double the number.
=== four
--- keys
4\\r
--- numbers
8
=== secret
--- keys
21\\r
--- numbers
42
--- hidden
`;

visit("a link from the command line starts at once and takes keys, and the page makes the same link", async (tab) => {
  const link = share(file("twice.bas", "10 input n:print n*2"));
  await tab.open(link);
  await tab.enter("21");
  await tab.prints(" 42");
  assert.equal(await tab.link(), link);
});

visit("a link that is cut short, or names nothing, gets a message", async (tab) => {
  await tab.open(share("tictactoe").slice(0, 500));
  await tab.says("cut short");
  await tab.open("#program=nothing");
  await tab.says("no built-in program");
  await tab.open("#lesson=999");
  await tab.says("no lesson");
});

visit("a teacher's link opens an exercise, which is marked, kept and handed in", async (tab) => {
  const link = share(file("double.bas", "10 REM"), "--cases", file("double.cases", DOUBLE));
  await tab.open(link);
  await tab.shows("#exercise", /Double the number.*not secret/s);
  await tab.write("10 INPUT n:PRINT n+4");
  await tab.press("Mark my program");
  await tab.shows(".verdict", "1 of 2 points");
  assert.doesNotMatch((await tab.page.locator("#exercise").textContent())!, /42|21|25/);

  await tab.write("10 INPUT n:PRINT n*2");
  const again = await tab.another(link);
  assert.equal(await again.text(), "10 INPUT n:PRINT n*2");
  const handedIn = await again.link("Hand in");
  assert.equal(locobas("share", "--unpack", handedIn), "10 INPUT n:PRINT n*2\n");
  const teacher = await tab.another(handedIn);
  await teacher.press("Mark my program");
  await teacher.shows(".verdict", "Every case passes");
});

visit("a case file that is opened makes an exercise, with the same link as the command line's", async (tab) => {
  const files = [file("double.bas", "10 REM"), file("double.cases", DOUBLE)];
  await tab.open();
  await tab.choose(...files);
  await tab.shows("#exercise", "Double the number");
  assert.equal(await tab.link(), share(files[0], "--cases", files[1]));
});

visit("a link of version 1 still opens, with its cases and their picture", async (tab) => {
  await tab.open(readFileSync(data("stored/0.2/exercise.link"), "utf8").trim().replace(/.*#/, "#"));
  await tab.prints("one/two, three/4");
  await tab.press("Mark my program");
  await tab.shows(".cases", "pixels");
});

visit("markup in a name, a program, its output or a case stays text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  const cases = file("markup.cases", `${markup}\n=== ${markup}\n--- output\n${markup}!\n`);
  await tab.open(share(file("<i>name.bas", `10 a$="${markup}":PRINT a$:ERROR 5`), "--cases", cases));
  await tab.prints(markup);
  await tab.shows("#diagnostic", markup);
  await tab.press("Mark my program");
  await tab.shows(".cases", markup);
  await tab.shows("#exercise h2", "<i>name");
  assert.equal(await tab.page.locator("img[src=x], main i").count(), 0);
});

visit("locobas.html runs from disc, with links, storage and marking", async (tab) => {
  const address = pathToFileURL(resolve("dist/locobas.html")).href;
  await tab.open(`${address}#lesson=1`);
  await tab.run("10 PRINT 6*7");
  await tab.prints(" 42");
  await tab.reload();
  assert.equal(await tab.text(), "10 PRINT 6*7");
  await tab.press("Mark my program");
  await tab.shows(".verdict", "Not yet");
});
