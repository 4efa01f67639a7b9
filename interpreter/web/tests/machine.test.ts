import assert from "node:assert/strict";
import { PHONE, visit, type Tab } from "./browser.ts";

const pixel = (tab: Tab, x: number, y: number) =>
  tab.page.evaluate(([x, y]) => [...document.querySelector("canvas")!.getContext("2d")!.getImageData(x, y, 1, 1).data].join(), [x, y]);

visit("the first visit reaches the 1986 game in one click, and the game can be played to its end", async (tab) => {
  await tab.open();
  await tab.press("Play the 1986 tic-tac-toe");
  await tab.press("Full speed");
  for (const [turn, key] of ["1", "8"].entries()) {
    await tab.prints(new RegExp(`(Enter a number[^]*){${turn + 1}}`, "i"));
    await tab.strike({ code: `Digit${key}`, key });
  }
  await tab.prints("I WIN");
});

visit("the prompt takes commands, and the screen has its border", async (tab) => {
  await tab.open();
  await tab.prints("Ready");
  await tab.enter("border 6:ink 0,18:frame:frame:frame:?6*7");
  await tab.prints(" 42");
  assert.deepEqual([await pixel(tab, 2, 2), await pixel(tab, 600, 400)], ["255,0,0,255", "0,255,0,255"]);
});

visit("what a key types follows the layout, with AltGr, dead keys and pasting", async (tab) => {
  await tab.open();
  await tab.run('10 LINE INPUT a$:PRINT "<";a$;">"');
  await tab.shows("#activity", "Running");
  const keys = tab.page.locator("#keys");
  await tab.strike({ code: "KeyQ", key: "a" });
  await tab.strike({ code: "Digit3", key: '"' });
  await tab.strike({ code: "ControlLeft", key: "Control", ctrlKey: true }, { code: "Digit6", key: "|", ctrlKey: true, altKey: true });
  await tab.page.keyboard.insertText("^");
  await keys.evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "£5\r\n");
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await tab.prints('<a"|^£5>');
});

visit("Esc stops an endless loop at full speed, and Stop ends one that ignores Esc", async (tab) => {
  await tab.open();
  await tab.press("Full speed");
  await tab.run('10 PRINT "one"\n20 GOTO 20');
  await tab.prints("one");
  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.press("Escape");
  await tab.prints("Break in 20");
  await tab.run('10 ON BREAK CONT:PRINT "two"\n20 GOTO 20');
  await tab.prints("two");
  await tab.press("Stop");
  await tab.command("?1+2");
  await tab.prints(" 3");
});

visit("Stop cancels a long search", async (tab) => {
  await tab.open();
  await tab.run('10 |AI.METHOD,"idastar":PRINT "go"\n20 |PUZZLE.SOLVE,"0C9DFBAE37254861","123456789ABCDEF0",@n');
  await tab.shows("#activity", /^(?!Ready|Running)./);
  await tab.press("Stop");
  await tab.prints("Break in 20");
});

visit("an error is explained, and leads to its line", async (tab) => {
  await tab.open();
  await tab.run("10 REM\n20 RETURN");
  await tab.shows("#diagnostic", "Unexpected RETURN in 20");
  await tab.press("Go to line 20");
  await tab.shows(".cm-activeLine", "20 RETURN");
});

visit("the deepest expression that a line can hold does not overflow the stack", async (tab) => {
  await tab.open();
  await tab.run(`10 PRINT${"(".repeat(120)}7${")".repeat(120)}`);
  await tab.prints(/ 7|Memory full/);
});

visit("sound reaches the audio device at its pitch", async (tab, context) => {
  await context.addInitScript(`
    const start = AudioBufferSourceNode.prototype.start;
    window.samples = [];
    AudioBufferSourceNode.prototype.start = function (time) {
      samples.push(...this.buffer.getChannelData(0));
      start.call(this, time);
    };`);
  await tab.open();
  await tab.run("10 SOUND 1,142,30000,15");
  const heard = await tab.page.waitForFunction("samples.length > 30000 && samples.slice(-22050)");
  const samples = (await heard.jsonValue()) as number[];
  const rises = samples.flatMap((sample, index) => (sample > 0 && samples[index - 1] <= 0 ? [index] : []));
  const periods = rises.slice(1).map((rise, index) => rise - rises[index]).sort((one, other) => one - other);
  assert.ok(Math.abs(44100 / periods[periods.length >> 1] - 440) < 5, `periods ${periods}`);
});

visit("a gamepad is the joystick", async (tab, context) => {
  await context.addInitScript("navigator.getGamepads = () => [null, { axes: [-1, 0], buttons: [{ pressed: true }] }]");
  await tab.open();
  await tab.run('10 WHILE JOY(0)=0:WEND:PRINT "joy";JOY(0)');
  await tab.prints("joy 20");
});

visit("full screen fills the page, and gives it back", async (tab) => {
  await tab.open();
  const width = async () => (await tab.page.locator("#monitor").boundingBox())!.width;
  await tab.press("Full screen");
  await tab.page.waitForFunction("document.fullscreenElement");
  assert.equal(await width(), await tab.page.evaluate("innerWidth"));
  await tab.press("Full screen");
  await tab.page.waitForFunction("!document.fullscreenElement");
  assert.ok((await width()) < 800);
});

visit(
  "a phone has keys on screen, and a joystick",
  async (tab) => {
    await tab.open();
    await tab.press("Editor");
    await tab.run('10 LINE INPUT a$:PRINT "<";a$;">"\n20 WHILE JOY(0)=0:WEND:PRINT "joy";JOY(0)\n30 GOTO 30');
    for (const key of ["|", '"', "Shift", "a", "c", "Cursor left", "b", "Symbols", "$", "Enter", "Joystick"]) await tab.control(key).tap();
    await tab.prints('<|"Ab$c>');
    await tab.control("Joystick right").hover();
    await tab.page.mouse.down();
    await tab.prints("joy 8");
    await tab.page.mouse.up();
    await tab.control("Escape").tap();
    await tab.control("Escape").tap();
    await tab.prints("Break in 30");
  },
  PHONE,
);
