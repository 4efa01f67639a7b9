// Starts the page.

import { onClick, part } from "./dom.ts";
import { startEditorToolbar } from "./editor/toolbar.ts";
import { drawIcons } from "./icons.ts";
import { startTheme } from "./layout.ts";
import { startControls } from "./machine/controls.ts";
import { explainErrors, keepTranscript } from "./machine/messages.ts";
import { complain, sentence } from "./notices.ts";
import { ContestPanel } from "./panels/contest.ts";
import { DebuggerPanel } from "./panels/debugger.ts";
import { startExercisePanel } from "./panels/exercise.ts";
import { FilesPanel } from "./panels/files.ts";
import { drawGallery } from "./panels/gallery.ts";
import { startHelp } from "./panels/help.ts";
import { Lessons } from "./panels/lessons.ts";
import { Marker } from "./panels/marking.ts";
import { Sharing } from "./panels/sharing.ts";
import { Routes } from "./routes.ts";
import { startTransfers } from "./transfer.ts";
import { loadWasm } from "./wasm.ts";
import { Workspace } from "./workspace.ts";

function start(module: WebAssembly.Module): void {
  const workspace = new Workspace();
  const { machine, keyboard, editor, documents, layout } = workspace;

  startControls(machine, keyboard);
  onClick("#reset", () => workspace.reset());
  keepTranscript(machine);
  explainErrors(machine, (line) => {
    layout.showPane("editor");
    editor.showLine(line);
  });
  startEditorToolbar(workspace);
  startTransfers(workspace);
  startHelp();
  drawGallery();
  const marker = new Marker(workspace, new Sharing(workspace), module);
  startExercisePanel(workspace, marker);
  const last = documents.store.lastUsed() ?? documents.store.list()[0];
  workspace.switchTo(() => documents.open(last ?? { ...documents.current }));

  const routes = new Routes(workspace, new Lessons(workspace, marker));
  new DebuggerPanel(workspace);
  new FilesPanel(workspace, routes);
  new ContestPanel(workspace, module);

  document.body.classList.remove("loading");
  if (routes.follow()) return;
  layout.show(last ? layout.codeView : "welcome");
  keyboard.focus();
}

/** After a panic the module's state cannot be trusted. The work is already saved, so a reload loses nothing. */
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) complain("locobas has stopped on a fault of its own. Reload the page to carry on.");
});

startTheme();
drawIcons();
loadWasm().then(start, (failure) => (part("#starting").textContent = `locobas could not start. ${sentence(failure)} Reload the page to try again.`));

// locobas.html has everything in it already, and needs no cache.
if (part("#wasm").dataset.file && "serviceWorker" in navigator) {
  navigator.serviceWorker.register("service-worker.js").catch(() => complain("This browser will not keep locobas for use offline."));
}
