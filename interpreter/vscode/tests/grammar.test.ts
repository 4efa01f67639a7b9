// The grammar, run by the library that VS Code itself colours with.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OnigScanner, OnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, Registry, parseRawGrammar } from "vscode-textmate";

async function colour(line) {
  await loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner: (it) => new OnigScanner(it), createOnigString: (it) => new OnigString(it) }),
    loadGrammar: async () => parseRawGrammar(readFileSync("basic.tmLanguage.json", "utf8"), "basic.json"),
  });
  const { tokens } = (await registry.loadGrammar("source.locobasic")).tokenizeLine(line, INITIAL);
  const coloured = tokens.filter(({ scopes }) => scopes.length > 1);
  return coloured.map(({ startIndex, endIndex, scopes }) => `${scopes.at(-1).split(".")[0]}[${line.slice(startIndex, endIndex)}]`);
}

test("a line is coloured as the CPC reads it", async () => {
  assert.equal(
    (await colour(`10 if total>&FF then GOTO30:?left$("it's",1.5):|DIR:DATA a,"b:c":remark=FNa ' note`)).join(" "),
    "constant[10] keyword[if] variable[total] keyword[>] constant[&FF] keyword[then] variable[GOTO30] keyword[?] " +
      `support[left$] string["it's"] constant[1.5] entity[|DIR] keyword[DATA] string[ a,"b:c"] variable[remark] ` +
      "keyword[=] keyword[FN] entity[a] comment[' note]",
  );
});

test("every keyword of the manual is coloured as one", async () => {
  const words = [...readFileSync("../../docs/keywords.md", "utf8").matchAll(/^### `([A-Z][A-Z0-9$]*)`$/gm)];
  assert.ok(words.length > 150);
  for (const [, word] of words) {
    const [only, ...rest] = await colour(word);
    assert.match(only, /^(keyword|support|comment)\[/, word);
    assert.deepEqual(rest, [], word);
  }
});
