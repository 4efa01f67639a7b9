import assert from "node:assert/strict";
import { visit } from "./browser.ts";

visit("the editor colours, finds a mistake and fixes it", async (tab) => {
  await tab.open();
  await tab.write('10 REM £😀\n20 PRNT "hello"');
  await tab.shows(".cm-line .basic-string", '"hello"');
  await tab.shows("#problems", "Line 20");
  await tab.page.locator("#problems").getByRole("button", { name: /PRINT/ }).last().click();
  assert.equal(await tab.text(), '10 REM £😀\n20 PRINT "hello"');
});

visit("it explains and completes words, and Enter leaves a short name alone", async (tab) => {
  await tab.open();
  await tab.editor.click();
  await tab.page.keyboard.type("10 rando");
  await tab.shows(".cm-tooltip-autocomplete", /RANDOMIZE/i);
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.type(" a");
  await tab.shows(".cm-tooltip-autocomplete", /ABS/i);
  await tab.page.keyboard.type("\n20 END");
  assert.match(await tab.text(), /^10 RANDOMIZE a\n20 END$/i);
  await tab.page.locator(".basic-keyword").first().hover();
  await tab.shows(".help-tip", /RANDOMIZE.*RND/s);
});

visit("renumbering changes the jumps, and can be undone", async (tab) => {
  await tab.open();
  await tab.write("1 print 1\n2 goto 1");
  await tab.press("Renumber");
  await tab.page.getByLabel("First line").fill("100");
  await tab.page.keyboard.press("Enter");
  assert.equal(await tab.text(), "100 print 1\n110 goto 100");
  await tab.editor.press("ControlOrMeta+z");
  assert.notEqual(await tab.text(), "100 print 1\n110 goto 100");
});

visit("an edit reaches the machine, and a line typed at the prompt reaches the editor", async (tab) => {
  await tab.open();
  await tab.write("10 print 6*7");
  await tab.command("run");
  await tab.prints(" 42");
  await tab.command("20 ?1");
  await tab.shows(".cm-line", "20 PRINT 1");
  assert.equal(await tab.text(), "10 print 6*7\n20 PRINT 1");
});

visit("NEW empties the editor, and the text that was there is kept", async (tab) => {
  await tab.open();
  await tab.write("10 REM precious");
  await tab.command("new");
  await tab.says("kept under Files");
  assert.equal(await tab.text(), "");
  await tab.press("Files");
  await tab.press(/^untitled/);
  assert.equal(await tab.text(), "10 REM precious");
});

visit("the page says when the machine runs another version, or when both have changed", async (tab) => {
  await tab.open();
  await tab.run('10 INPUT a$\n20 DELETE 10');
  await tab.write("10 REM edited");
  await tab.shows("#agreement", "still has the version");
  await tab.page.locator("#keys").press("Enter");
  await tab.shows("#agreement", "both changed");
  await tab.press("Keep the editor's");
  await tab.command("list");
  await tab.prints("10 REM edited");
  await tab.write("99999 REM");
  await tab.shows("#agreement", "does not have this text");
});

visit("the debugger stops at a breakpoint, shows the state, and goes back in time", async (tab) => {
  await tab.open();
  await tab.write("10 DIM v(2)\n20 FOR i=1 TO 2:GOSUB 50:NEXT\n30 INPUT n:PRINT n*v(2)\n40 END\n50 v(i)=i*11\n60 RETURN");
  const row = (await tab.page.locator(".cm-line").nth(5).boundingBox())!;
  await tab.page.mouse.click(row.x - 12, row.y + row.height / 2);
  await tab.press("Run");
  await tab.shows("#statement", "breakpoint in line 60");
  await tab.shows(".next-line", "60 RETURN");
  await tab.shows("#stack", /GOSUB returns to 20.*FOR i=1 TO 2/);
  await tab.shows("#variables .fresh", "v(1) = 11");

  await tab.press("Back");
  await tab.shows("#variables", "v(1) = 0");
  await tab.page.getByRole("slider").press("Home");
  await tab.shows(".next-line", "10 DIM");
  await tab.page.getByRole("slider").press("End");
  await tab.shows(".next-line", "60 RETURN");
  await tab.press("Continue");
  await tab.shows("#variables", "v(2) = 22");

  for (const next of ["NEXT", "INPUT n"]) {
    await tab.press("Step");
    await tab.shows("#statement mark", next);
  }
  await tab.press("Step");
  await tab.page.locator("#keys:focus").waitFor();
  await tab.enter("2");
  await tab.shows("#statement mark", "PRINT");
  await tab.press("Close the debugger");
  await tab.prints(" 44");
});

visit("the debugger steps into machine code", async (tab) => {
  await tab.open();
  await tab.write("10 POKE &8000,&3E:POKE &8001,&2A:POKE &8002,&C9\n20 CALL &8000");
  await tab.press("Debug");
  await tab.press("Run to the next line");
  for (const next of ["CALL", "LD A,&2A"]) {
    await tab.shows("#statement mark", next);
    await tab.press("Step");
  }
  await tab.shows("#variables", /AF = &?2A/);
});

visit("a watch stops the program when its variable changes", async (tab) => {
  await tab.open();
  await tab.write("10 a=1\n20 b=2\n30 END");
  await tab.press("Debug");
  await tab.page.getByLabel("Variable to watch").fill("b");
  await tab.press("Watch");
  await tab.press("Continue");
  await tab.shows("#statement", "Line 20 has changed b from 0 to 2");
});
