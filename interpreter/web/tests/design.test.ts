import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, visit, type Tab } from "./browser.ts";

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Checks the labels, roles and contrast of what is in sight, and that it all fits the width. */
async function audit(tab: Tab, screen: string) {
  const faults = await tab.page.evaluate(`axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] })
    .then(({ violations }) => violations.map(({ id, nodes }) => id + ": " + nodes.map(({ target }) => target).join(", ")))`);
  const cutOff = await tab.page.evaluate(() =>
    [...document.querySelectorAll("button, a, input, select")]
      .filter((control) => control.checkVisibility() && control.getBoundingClientRect().right > innerWidth)
      .map((control) => control.outerHTML.slice(0, 80)),
  );
  assert.deepEqual({ screen, faults, cutOff }, { screen, faults: [], cutOff: [] });
}

async function auditEveryScreen(tab: Tab) {
  await tab.open();
  await tab.page.evaluate(axe);
  await audit(tab, "welcome");
  for (const section of ["Gallery", "Compare", "Files", "Lessons", /Loops/, "Help"]) {
    await tab.press(section);
    await audit(tab, String(section));
  }
  await tab.page.keyboard.press("Escape");
  await tab.press("Code");
  if (await tab.control("Editor").isVisible()) await tab.press("Editor");
  await tab.write('10 a$="x":GOTO 5 \'note');
  await tab.shows("#problems", "Line 10");
  await audit(tab, "editor");
  await tab.press("Debug");
  await tab.press("Step");
  await tab.shows("#variables", "a$");
  await audit(tab, "debugger");
}

visit("every screen is labelled, legible and whole on a desktop, in light", auditEveryScreen, { reducedMotion: "reduce" });
visit("every screen is labelled, legible and whole on a phone, in dark", auditEveryScreen, { ...PHONE, colorScheme: "dark", reducedMotion: "reduce" });
visit("every screen is labelled, legible and whole on a large phone on its side", auditEveryScreen, {
  ...PHONE,
  viewport: { width: 915, height: 412 },
  reducedMotion: "reduce",
});

visit(
  "on a tablet the screen stays large enough to read, beside a lesson and above the debugger",
  async (tab) => {
    const isLegible = async () => (await tab.page.locator("#monitor").boundingBox())!.height >= 200;
    await tab.open("#lesson=4");
    await tab.control("Escape").waitFor();
    assert.ok(await isLegible(), "with the keys");
    await tab.press("Debug");
    await tab.control("Step").waitFor();
    assert.ok(await isLegible(), "with the debugger");
  },
  { ...PHONE, viewport: { width: 1024, height: 768 } },
);

visit(
  "the editor stays in sight when a tablet's own keyboard takes half of the height",
  async (tab) => {
    await tab.open();
    await tab.editor.tap();
    await tab.page.setViewportSize({ width: 1024, height: 380 });
    await tab.control("Screen").waitFor();
    assert.ok(await tab.editor.isVisible());
  },
  { ...PHONE, viewport: { width: 1024, height: 768 } },
);

visit(
  "on a phone the explanation of an error comes into sight",
  async (tab) => {
    await tab.open();
    await tab.press("Editor");
    await tab.run("10 RETURN");
    const [control, bar] = [await tab.control("Go to line 10").boundingBox(), await tab.page.locator(".views").boundingBox()];
    assert.ok(control!.y + control!.height <= bar!.y);
  },
  PHONE,
);

visit("Tab passes through the editor and the screen, and on to every control", async (tab) => {
  await tab.open();
  const wanted = await tab.page.locator("button, a, input, textarea, [contenteditable]").filter({ visible: true }).count();
  for (let presses = 0; presses < wanted + 5; presses++) {
    await tab.page.keyboard.press("Tab");
    await tab.page.evaluate("document.activeElement.dataset.reached = true");
  }
  assert.equal(await tab.page.locator("body [data-reached]").count(), wanted);
});

visit("every tile of the gallery has its picture, and runs its program", async (tab) => {
  await tab.open();
  await tab.press("Gallery");
  const tiles = tab.page.locator(".tile");
  assert.equal(await tiles.locator("img[src^='data:image/png']").count(), await tiles.count());
  await tab.press(/^lesson-04/);
  await tab.prints("Lift off!");
});

for (const [what, isPart] of [
  ["the site", (name: string) => name !== "locobas.html"],
  ["locobas.html", (name: string) => name === "locobas.html"],
] as const) {
  test(`${what} is at most 2 MB with gzip`, () => {
    const sizes = readdirSync("dist").filter(isPart).map((name) => gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length);
    const bytes = sizes.reduce((sum, size) => sum + size);
    assert.ok(bytes <= 2_000_000, `${bytes} bytes`);
  });
}
