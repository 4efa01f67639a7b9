// Loading the wasm module.

import init from "../pkg/locobas_web.js";

/** locobas.html holds the module in an element, compressed. index.html names its file there. */
async function fetchModule(): Promise<ArrayBuffer> {
  const holder = document.querySelector<HTMLElement>("#wasm");
  const file = holder?.dataset.file;
  const response = await fetch(file ?? `data:application/gzip;base64,${holder?.textContent ?? ""}`);
  if (!response.ok || !response.body) throw new Error(`${file ?? "the module"} is missing`);
  const bytes = file ? response.body : response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes).arrayBuffer();
}

/** Gives the compiled module, which a worker can start without compiling it again. */
export async function loadWasm(): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(await fetchModule());
  await init({ module_or_path: module });
  return module;
}
