// Loading the wasm module.

import { XzReadableStream } from "xz-decompress";
import init from "../pkg/locobas_web.js";

/** locobas.html holds the packed module in an element. index.html names its file there. */
async function fetchModule(): Promise<Response> {
  const holder = document.querySelector<HTMLElement>("#wasm");
  const file = holder?.dataset.file;
  const response = await fetch(file ?? `data:application/x-xz;base64,${holder?.textContent ?? ""}`);
  if (!response.ok || !response.body) throw new Error(`${file ?? "the module"} is missing`);
  return new Response(new XzReadableStream(response.body), { headers: { "content-type": "application/wasm" } });
}

/** Gives the compiled module, which a worker can start without compiling it again. */
export async function loadWasm(): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compileStreaming(fetchModule());
  await init({ module_or_path: module });
  return module;
}
