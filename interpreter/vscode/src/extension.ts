// Starts `locobas lsp` for BASIC listings, and adds the commands that run and renumber one.

import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const LANGUAGE = "locobasic";

let client: LanguageClient | undefined;
let launches = 0;

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("locobas");
}

function program(): string {
  return settings().get<string>("path", "").trim() || "locobas";
}

async function startServer(): Promise<void> {
  await deactivate();
  const server = { command: program(), args: ["lsp"] };
  client = new LanguageClient("locobas", "locobas", server, { documentSelector: [{ language: LANGUAGE }] });
  try {
    await client.start();
  } catch {
    void offerSettings(`${server.command} could not be started. Install locobas, or set locobas.path to where it is.`);
  }
}

async function offerSettings(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "locobas.path");
  }
}

/** Saves the listing and runs a subcommand on it, in place of any that is still running. */
async function launch(subcommand: string, title: string): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const saved = document?.isUntitled || document?.isDirty ? await vscode.workspace.save(document.uri) : document?.uri;
  if (!saved) {
    return;
  }
  for (const running of vscode.tasks.taskExecutions.filter(({ task }) => task.source === "locobas")) {
    running.terminate();
  }
  // A process is started with no shell, so any file name is safe.
  const options = [subcommand, saved.fsPath, ...settings().get<string[]>("runOptions", [])];
  const execution = new vscode.ProcessExecution(program(), options, { cwd: path.dirname(saved.fsPath) });
  // Each launch is a task of its own, or VS Code would ask what to do about the one that is still ending.
  const definition = { type: "locobas", launch: ++launches };
  const task = new vscode.Task(definition, vscode.TaskScope.Workspace, title, "locobas", execution);
  task.presentationOptions = { clear: true, focus: true, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

async function renumber(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const form = /^\s*(\d+)\s*,\s*(\d+)\s*$/;
  const answer = await vscode.window.showInputBox({
    prompt: "The first line's new number, and the step",
    value: "10,10",
    validateInput: (text) => (form.test(text) ? undefined : "Give two numbers with a comma between, such as 100,10"),
  });
  const numbers = form.exec(answer ?? "");
  if (!document || !numbers) {
    return;
  }
  try {
    const [first, step] = [Number(numbers[1]), Number(numbers[2])];
    await vscode.commands.executeCommand("locobas.renumberFile", document.uri.toString(), first, 0, step);
  } catch (error) {
    void vscode.window.showErrorMessage(`The program was not renumbered: ${(error as Error).message}`);
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("locobas.run", () => launch("run", "Run")),
    vscode.commands.registerCommand("locobas.debug", () => launch("debug", "Step through")),
    vscode.commands.registerCommand("locobas.renumber", renumber),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("locobas.path")) {
        await startServer();
      }
    }),
  );
  await startServer();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
  client = undefined;
}
