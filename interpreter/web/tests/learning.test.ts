import assert from "node:assert/strict";
import { locobas, visit, type Tab } from "./browser.ts";

visit("a lesson's listing runs, and its exercise has hints and is marked", async (tab) => {
  await tab.open("#lesson=4");
  await tab.shows("#lessons h2", "Lesson 4");
  await tab.press("Mark my program");
  await tab.shows(".verdict", "Not yet");
  await tab.shows(".cases", "Your program printed");

  await tab.write("10 REM begun");
  await tab.control("Run this listing").first().click();
  await tab.prints("Lift off!");
  await tab.control("Work on this exercise").first().click();
  assert.equal(await tab.text(), "10 REM begun");

  while (!(await tab.control("Show an answer").isVisible())) await tab.press(/hint/i);
  await tab.press("Show an answer");
  await tab.write((await tab.page.locator(".hint pre").last().textContent())!);
  await tab.press("Mark my program");
  await tab.shows(".verdict", "Every case passes");
  await tab.reload();
  await tab.press("All lessons");
  await tab.shows("#lessons li", /Loops.*1 of \d done/);
});

visit("every lesson opens, with its exercises", async (tab) => {
  await tab.open("#lesson=");
  const lessons = await tab.page.locator("#lessons li").count();
  assert.ok(lessons >= 14);
  for (let number = 1; number <= lessons; number++) {
    await tab.open(`#lesson=${number}`);
    await tab.shows("#lessons h2", `Lesson ${number}:`);
    await tab.control("Mark my program").waitFor();
  }
});

const row = async (tab: Tab, player: string) => {
  const cells = tab.page.locator("#contest-results tr").filter({ hasText: player }).locator("td");
  await cells.first().waitFor();
  return (await cells.allTextContents()).slice(1).map((cell) => Number(cell.replace(",", "")));
};

visit("compare gives the desktop's score, and draws the mistakes", async (tab) => {
  await tab.open();
  await tab.press("Compare");
  await tab.page.getByLabel("Game").selectOption("maze");
  await tab.press("Open an example player");
  await tab.press("Play the editor's program");
  const [{ positions, illegal, optimal }] = JSON.parse(locobas("compare", "maze", "--json"));
  assert.deepEqual((await row(tab, "player-maze")).slice(0, 3), [positions, positions - illegal, optimal]);
  assert.ok(await tab.page.locator("#contest-results figure .grid").first().isVisible());
});

visit("a match gives the desktop's result, on boards, and a player's name stays text", async (tab) => {
  await tab.open();
  await tab.press("Compare");
  await tab.press("Open an example player");
  await tab.page.getByLabel("Program name").fill("<img src=x>");
  await tab.page.getByLabel("Contest").selectOption("random");
  await tab.press("Play the editor's program");
  const [{ wins, draws, losses }] = JSON.parse(locobas("match", "tictactoe", "player-tictactoe", "random", "--json"));
  assert.deepEqual((await row(tab, "<img src=x>")).slice(1, 4), [wins, draws, losses]);
  assert.equal(await tab.page.locator("#contest-results figure .grid").count(), 10);
});

visit("Stop ends a contest whose player never answers", async (tab) => {
  await tab.open();
  await tab.write("10 |SPEED,0\n20 GOTO 20");
  await tab.press("Compare");
  await tab.press("Play the editor's program");
  await tab.shows("#contest-results", "untitled");
  await tab.press("Stop");
  await tab.shows("#contest-results", "Stopped");
});
