// A server for a folder of static files, on this computer only.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".xz": "application/x-xz",
};

export interface Site {
  address: string;
  close(): void;
}

/** Port 0 is any that is free. */
export async function serve(folder: string, port = 0): Promise<Site> {
  const server = createServer((request, response) => {
    const name = basename((request.url ?? "").replace(/\?.*/, "")) || "index.html";
    readFile(join(folder, name)).then(
      (contents) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(contents),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    address: `http://localhost:${(server.address() as AddressInfo).port}/`,
    close: () => void server.close().closeAllConnections(),
  };
}
