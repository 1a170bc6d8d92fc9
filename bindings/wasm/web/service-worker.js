// Keeps the whole site for use offline. A new release takes over once the last tab of the old one is closed.

/** @type {{version: string, files: string[]}} `make site` fills it in. */
const RELEASE = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `touchmove ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

/**
 * Some servers answer for `index.html` with a redirection, which cannot be kept.
 * @param {string} address
 */
const keyOf = (address) => new URL(address, location.href).href.replace(/[?#].*/, "").replace(/index\.html$/, "");

worker.addEventListener("install", (event) => {
  const requests = RELEASE.files.map((name) => new Request(keyOf(name), { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  event.respondWith(caches.match(keyOf(request.url), { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
});
