// The extension's own logic, with stand-ins for VS Code and for the language client.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { transformSync } from "esbuild";

async function activated({ settings = {}, document = {}, serverStarts = true }) {
  const seen = { commands: new Map(), servers: [], tasks: [], executed: [], errors: [], saved: [] };
  const uri = { fsPath: "/class/my game.bas", toString: () => "file:///class/my%20game.bas" };
  const vscode = {
    commands: {
      registerCommand: (name, action) => seen.commands.set(name, action),
      executeCommand: async (...call) => seen.executed.push(call),
    },
    window: {
      activeTextEditor: { document: { uri, ...document } },
      showErrorMessage: async (message) => void seen.errors.push(message),
      showInputBox: async () => "100, 5",
    },
    workspace: {
      getConfiguration: () => ({ get: (name, otherwise) => settings[name] ?? otherwise }),
      onDidChangeConfiguration: () => undefined,
      save: async (it) => (seen.saved.push(it), document.isUntitled ? undefined : it),
    },
    tasks: { taskExecutions: [], executeTask: async (task) => seen.tasks.push(task.execution.call) },
    TaskScope: {},
    ProcessExecution: function (...call) {
      this.call = call;
    },
    Task: function (...parts) {
      this.execution = parts[4];
    },
  };
  function LanguageClient(_id, _name, server) {
    seen.servers.push(server);
    this.start = () => (serverStarts ? Promise.resolve() : Promise.reject(new Error("ENOENT")));
  }
  const standIns = { vscode, "vscode-languageclient/node": { LanguageClient } };
  const { code } = transformSync(readFileSync("src/extension.ts", "utf8"), { loader: "ts", format: "cjs" });
  const module = { exports: {} };
  new Function("module", "require", code)(module, (name) => standIns[name] ?? createRequire(__filename)(name));
  await module.exports.activate({ subscriptions: [] });
  return seen;
}

test("it starts the server, and registers the commands that it declares", async () => {
  const seen = await activated({ settings: { path: "/opt/locobas" } });
  assert.deepEqual(seen.servers, [{ command: "/opt/locobas", args: ["lsp"] }]);
  const declared = JSON.parse(readFileSync("package.json", "utf8")).contributes.commands;
  assert.deepEqual([...seen.commands.keys()], declared.map(({ command }) => command));
});

test("a server that cannot start is explained", async () => {
  assert.match((await activated({ serverStarts: false })).errors[0], /set locobas\.path/);
});

test("Run saves the listing and passes its name as one argument", async () => {
  const seen = await activated({ settings: { runOptions: ["--speed", "max"] }, document: { isDirty: true } });
  await seen.commands.get("locobas.run")();
  assert.equal(seen.saved.length, 1);
  assert.deepEqual(seen.tasks, [["locobas", ["run", "/class/my game.bas", "--speed", "max"], { cwd: "/class" }]]);
});

test("Run does nothing if saving is cancelled", async () => {
  const seen = await activated({ document: { isUntitled: true } });
  await seen.commands.get("locobas.run")();
  assert.deepEqual(seen.tasks, []);
});

test("Renumber passes the first number and the step to the server", async () => {
  const seen = await activated({});
  await seen.commands.get("locobas.renumber")();
  assert.deepEqual(seen.executed, [["locobas.renumberFile", "file:///class/my%20game.bas", 100, 0, 5]]);
});
