// The service worker, which keeps the site for use offline. A new build takes over once no tab has the old one.

/** `scripts/build-site` fills these in. */
const BUILD = "%BUILD%";
const FILES = "%FILES%";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites of this origin share its caches.
const PREFIX = `hoshi ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD;

async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES.split(" ")].map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([...outdated.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** @param {Request} request */
async function serve(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  // The page fetches and keeps networks itself, and copes with a failure.
  if (!event.request.url.endsWith(".bin")) event.respondWith(serve(event.request));
});
