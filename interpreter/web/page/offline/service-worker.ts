// Keeps the site for use offline. Each build has a cache of its own, so files of two builds are never mixed.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in: a hash of the site, and its files. */
declare const BUILD: string;
declare const FILES: string[];

// Several copies of the site may share an origin, and with it their caches.
const prefix = `locobas ${self.registration.scope} `;
const name = prefix + BUILD;

async function install(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((other) => other.startsWith(prefix) && other !== name);
  await Promise.all(old.map((other) => caches.delete(other)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const isHome = request.url.replace(/[?#].*/, "") === self.registration.scope;
  const kept = await caches.match(isHome ? "index.html" : request, { cacheName: name, ignoreSearch: request.mode === "navigate" });
  // A server may redirect index.html to its folder, and a browser refuses such a response for a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
