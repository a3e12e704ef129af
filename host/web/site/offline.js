// The service worker, which keeps one whole version of the site. A new one takes over when the
// player asks for it, or once every tab of the old has closed.

/** @typedef {ServiceWorkerGlobalScope & {SITE: {version: string, files: string[]}}} Scope */
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
// scripts/web writes it.
importScripts("contents.js");

// Other sites on the same host share its caches.
const PREFIX = `gomoku ${worker.registration.scope} `;
const CACHE = PREFIX + worker.SITE.version;

async function fill() {
  const cache = await caches.open(CACHE);
  await cache.addAll(worker.SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request);
  // The large networks and the VGA picture are kept once they are wanted, if there is room.
  if (response.ok && /\.(weights|wasm|js)$/.test(request.url)) await cache.put(request, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(serve(event.request)));
