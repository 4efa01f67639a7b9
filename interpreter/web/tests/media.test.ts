import assert from "node:assert/strict";
import { locobas, scratchFile as file, share, visit } from "./browser.ts";
import { listing, printer, tape, turboPart, withHeader } from "./recordings.ts";

const RET = [0xc9];
/** DI, and then a jump to itself. Esc cannot end this. */
const HANG = [0xf3, 0x18, 0xfe];
/** KM WAIT CHAR, TXT OUTPUT, and back again. */
const ECHO = [0xcd, 0x06, 0xbb, 0xcd, 0x5a, 0xbb, 0x18, 0xf8];

const loader = (word: string) => `10 MEMORY &3FFF:LOAD "!":CALL &4000:PRINT "${word}"`;
const game = file("game.cdt", tape(listing("LOADER", loader("back")), printer("CODE", "from the tape", RET)));
const echo = file("echo.bin", withHeader(printer("ECHO", "type", ECHO)));

visit("a tape's loader runs its machine code, and still finds it after an edit", async (tab) => {
  await tab.open();
  await tab.choose(game);
  await tab.prints(/from the tape\s+back/);
  await tab.shows(".cm-line", loader("back"));
  await tab.run(loader("edited"));
  await tab.prints(/from the tape\s+edited/);
});

visit("a program from the middle of a tape runs on from its own place there", async (tab) => {
  await tab.open();
  await tab.choose(file("parts.cdt", tape(listing("ONE", '10 RUN "!"'), listing("TWO", loader("two")), printer("CODE", "third", RET))));
  await tab.shows(".cm-line", loader("two"));
  await tab.run(loader("again"));
  await tab.prints(/third\s+again/);
});

visit("a tape is rewound by a reset, and can be started again and ejected", async (tab) => {
  await tab.open();
  await tab.choose(game);
  await tab.prints("back");
  await tab.press("Reset the machine");
  await tab.command('run"');
  await tab.prints(/run"[^]*back/);
  await tab.run('10 PRINT "mine"');
  await tab.prints("mine");
  await tab.press("Files");
  await tab.press("Run the tape from its start");
  await tab.prints("back");
  await tab.press("Eject the tape and reset the machine");
  await tab.page.locator("#tape").waitFor({ state: "hidden" });
  await tab.command("cat");
  await tab.prints("178K free");
});

visit("a tape with a loader of its own, or one that is cut short, is refused and changes nothing", async (tab) => {
  const image = tape(listing("LOADER", "10 CLS"));
  await tab.open();
  await tab.write("10 REM mine");
  await tab.choose(file("turbo.cdt", Buffer.concat([image, turboPart(Buffer.alloc(500, 0x55))])));
  await tab.says("loader of its own");
  await tab.choose(file("short.cdt", image.subarray(0, -50)));
  await tab.says("cut short");
  assert.equal(await tab.text(), "10 REM mine");
});

visit("a binary runs and takes keys, and Run starts it again", async (tab) => {
  await tab.open();
  await tab.choose(echo);
  await tab.prints("type");
  await tab.enter("abc");
  await tab.prints(/type\s+abc/);
  await tab.shows("#agreement", "ECHO.BIN has no listing");
  await tab.press("Run");
  await tab.prints(/^\s*type\s*$/);
  await tab.press("New program");
  await tab.press("Run");
  await tab.says("The editor is empty");
});

visit("machine code that never ends can be debugged and stopped, from a file, a tape or a disc", async (tab) => {
  const hang = (word: string) => printer("HANG", word, HANG);
  const disc = file("hang.dsk", "");
  locobas("disc", "new", disc, "--force");
  locobas("disc", "put", disc, file("disc.bin", withHeader(hang("disc"))));
  const files = { file: file("hang.bin", withHeader(hang("file"))), tape: file("hang.cdt", tape(hang("tape"))), disc };
  await tab.open();
  await tab.press("Full speed");
  for (const [word, path] of Object.entries(files)) {
    await tab.choose(path);
    await tab.prints(word);
    await tab.press("Debug");
    await tab.shows("#statement", /JR/i);
    await tab.press("Stop");
    await tab.command("?6*7");
    await tab.prints(" 42");
    await tab.press("Run");
    await tab.prints(new RegExp(`^\\s*${word}\\s*$`));
  }
});

visit("a link to a tape or a binary holds all of it, as the command line's does", async (tab) => {
  await tab.open();
  for (const [path, output] of [[echo, "type"], [game, "back"]]) {
    await tab.choose(path);
    await tab.prints(output);
    const link = await tab.link();
    assert.equal(link, share(path));
    await (await tab.another(link)).prints(output);
    await tab.page.bringToFront();
  }
  await tab.write("10 REM changed");
  assert.equal(locobas("share", "--unpack", await tab.link()), "10 REM changed\n");
});

visit("files that come with a disc join it in the drive", async (tab) => {
  const disc = file("main.dsk", "");
  locobas("disc", "new", disc, "--force");
  locobas("disc", "put", disc, file("disc.bas", '10 MEMORY &3FFF:LOAD "extra":CALL &4000'));
  await tab.open();
  await tab.choose(file("extra.bin", withHeader(printer("EXTRA", "beside the disc", RET))), disc);
  await tab.prints("beside the disc");
  await tab.press("Files");
  assert.deepEqual(await tab.page.locator("#catalogue code").allTextContents(), ["DISC.BAS", "EXTRA.BIN"]);
});
