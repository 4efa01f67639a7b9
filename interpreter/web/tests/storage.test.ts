import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { data, locobas, site, visit } from "./browser.ts";

visit("the text and the disc survive a reload, and a crash", async (tab) => {
  await tab.open();
  await tab.write("10 REM first");
  await tab.command('save"kept":?"done"+"!"');
  await tab.prints("done!");
  await tab.reload();
  assert.equal(await tab.text(), "10 REM first");

  await tab.write("10 REM second");
  await tab.shows("#agreement", "Saved");
  const tools = await tab.page.context().newCDPSession(tab.page);
  await Promise.all([tab.page.waitForEvent("crash"), void tools.send("Page.crash").catch(() => undefined)]);
  const next = await tab.another();
  assert.equal(await next.text(), "10 REM second");
  await next.command("cat");
  await next.prints(/KEPT +\.BAS/);
});

visit("a second tab saves copies, and overwrites nothing", async (tab) => {
  await tab.open();
  await tab.write("10 REM shared");
  await tab.command('save"both":?"done"+"!"');
  await tab.prints("done!");
  const other = await tab.another();
  await other.write("10 REM from the second");
  await other.command('save"second":?"done"+"!"');
  await other.prints("done!");

  await tab.page.bringToFront();
  await tab.write("10 REM from the first");
  await tab.says("Another tab has changed “untitled”");
  await tab.command('save"first"');
  await tab.says("Another tab has changed “My disc”");
  for (const [each, word] of [[tab, "first"], [other, "second"]] as const) {
    await each.reload();
    assert.equal(await each.text(), `10 REM from the ${word}`);
    await each.press("Files");
    assert.deepEqual(await each.page.locator("#catalogue code").allTextContents(), ["BOTH.BAS", `${word.toUpperCase()}.BAS`]);
  }
});

visit("a link harms neither the saved text nor the disc", async (tab) => {
  await tab.open();
  await tab.write('10 |ERA,"*.*":SAVE"other":PRINT "erased"');
  const link = await tab.link();
  await tab.write("10 REM mine");
  await tab.command('save"mine":?"done"+"!"');
  await tab.prints("done!");
  await tab.open(link);
  await tab.prints("erased");
  await tab.open();
  assert.equal(await tab.text(), "10 REM mine");
  await tab.press("Files");
  assert.deepEqual(await tab.page.locator("#catalogue code").allTextContents(), ["MINE.BAS"]);
});

visit("an edit of a built-in program survives a reload, and leaves the original", async (tab) => {
  await tab.open("#program=lesson-01-print");
  const original = await tab.text();
  await tab.write("10 REM changed");
  await tab.page.waitForURL(site.address);
  await tab.reload();
  assert.equal(await tab.text(), "10 REM changed");
  await tab.open("#program=lesson-01-print");
  await tab.shows(".cm-line", original.split("\n")[0]);
});

visit("full storage is reported until there is room again", async (tab) => {
  await tab.open();
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; ) {
      try {
        localStorage.setItem(`${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.write("10 REM no room");
  await tab.page.getByText("storage is full").waitFor();
  await tab.page.evaluate(() => localStorage.clear());
  await tab.write("10 REM room");
  await tab.page.getByText("storage is full").waitFor({ state: "hidden" });
});

visit("refused storage is reported, and the page still works", async (tab, context) => {
  await context.addInitScript(`for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
  }`);
  await tab.open();
  await tab.run("10 PRINT 6*7");
  await tab.prints(" 42");
  await tab.page.getByText("refuses storage").waitFor();
});

visit("what version 1 stored still opens, and a damaged record is passed over", async (tab) => {
  const stored = JSON.parse(readFileSync(data("stored/0.2/browser-storage.json"), "utf8"));
  await tab.open();
  await tab.page.evaluate((all) => void Object.assign(localStorage, all, { "locobas.program.bad": "{" }), stored);
  await tab.reload();
  assert.equal(await tab.text(), "10 PRINT \"kept £\"");
  await tab.command('run"ondisc"');
  await tab.prints("from the disc");
});

visit("every kind of program file opens and runs", async (tab) => {
  await tab.open();
  for (const file of ["text.bas", "TOKENS.BAS", "LOCKED.BAS"]) {
    await tab.choose(data(`stored/0.1/${file}`));
    await tab.prints("one/two, three/4");
    assert.equal(await tab.text(), readFileSync(data("stored/0.1/text.bas"), "utf8").trimEnd());
    await tab.press("New program");
  }
  await tab.choose(data("stored/0.1/DISC.DSK"));
  await tab.prints(/TOKENS +\.BAS/);
  await tab.press("Files");
  await tab.press("Run LOCKED.BAS");
  await tab.prints("one/two, three/4");
});

visit("a dropped file runs, and one that is no program is refused and changes nothing", async (tab) => {
  await tab.open();
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['10 PRINT "dropped"'], "drop.bas"));
    document.querySelector(".cm-content")!.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await tab.prints("dropped");
  await tab.choose(data("stored/0.1/line.png"));
  await tab.says("line.png");
  await tab.choose({ name: "huge.bas", text: " ".repeat(5 << 20) });
  await tab.says("larger than 4 MB");
  assert.equal(await tab.text(), '10 PRINT "dropped"');
});

visit("the desktop reads the listing, the disc and the screenshot that are downloaded", async (tab) => {
  await tab.open();
  await tab.run('10 SAVE"game":PRINT "saved £"');
  await tab.prints("saved");
  await tab.press("Files");
  for (const name of ["Listing", "Disc"]) assert.equal(locobas("list", await tab.download(name)), '10 SAVE"game":PRINT "saved £"\n');
  const png = readFileSync(await tab.download("Screenshot"));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 640, 400]);
});

visit("a saved state carries on in the page, and on the desktop", async (tab) => {
  await tab.open();
  await tab.run('10 a=21:PRINT "waiting":CALL &BB18:PRINT a*2');
  await tab.prints("waiting");
  await tab.press("Files");
  const state = await tab.download("Saved state");
  assert.equal(locobas("run", state, "--headless", "--keys", "x"), " 42 \n");
  await tab.press("New program");
  await tab.choose(state);
  await tab.shows("#activity", "Running");
  await tab.page.keyboard.press("x");
  await tab.prints(" 42");
});

visit("it works offline after the first visit", async (tab, context) => {
  await tab.open();
  await tab.page.waitForFunction("navigator.serviceWorker.controller");
  await context.route(`${site.address}**`, (route) => route.abort());
  await context.setOffline(true);
  const offline = await tab.another("#lesson=1");
  await offline.press("Mark my program");
  await offline.shows(".verdict", "Not yet");
});

visit(
  "a module that arrives cut short is reported",
  async (tab, context) => {
    await context.route("**/*.xz", async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 500_000) }));
    await tab.page.goto(site.address);
    await tab.shows("#starting", "could not start");
  },
  { serviceWorkers: "block" },
);
