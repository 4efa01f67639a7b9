// `cargo test` requires every recorded case to pass natively. This requires the same of the wasm module, in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { browser, data } from "./browser.ts";

const encoded = (path: string) => readFileSync(path).toString("base64");
const inFolder = (folder: string) => readdirSync(data(folder)).map((name) => [name, encoded(data(`${folder}/${name}`))]);

const page = await browser.newPage();
await page.evaluate(`(async () => {
  window.bytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  window.files = new Map(${JSON.stringify([...inFolder("files"), ...inFolder("pixels")])});
  window.wasm = await import("data:text/javascript;base64,${encoded("pkg/locobas_web.js")}");
  await wasm.default({ module_or_path: bytes("${encoded("pkg/locobas_web_bg.wasm")}") });
})()`);

for (const [name, contents] of inFolder("cases").filter(([name]) => name.endsWith(".cases"))) {
  test(`${name} passes in wasm`, async () => {
    const json = await page.evaluate(`wasm.run_cases(bytes("${contents}"), (name) => files.has(name) ? bytes(files.get(name)) : undefined)`);
    const results: [string, string | null][] = JSON.parse(json as string);
    assert.equal(results.length, readFileSync(data(`cases/${name}`), "utf8").match(/^=== /gm)?.length);
    assert.deepEqual(results.filter(([, difference]) => difference !== null), []);
  });
}
