// Caches the app for when the server is unreachable. The strategy is network first, so an update or an
// edited site file shows at the next load, without a version manifest. Sessions are in IndexedDB,
// which this never touches.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_NAME = `firstfault ${scope}`;
const NETWORK_TIMEOUT_MS = 4000;

/** The scope is the page's directory, or the page itself if it is not named index.html. */
const PAGE_URL = scope.replace(/\/$/, '/index.html');

/** Other pages may share the directory; their requests are not intercepted. */
const APP_FILES = [
  PAGE_URL,
  'firstfault-site.json',
  'firstfault.webmanifest',
  'firstfault-192.png',
  'firstfault-512.png',
].map((name) => new URL(name, scope).href);

/**
 * Fetches a file and updates its cache entry from the response.
 * @param {string} file
 * @param {RequestInfo} request
 */
async function fetchAndCache(file, request) {
  const response = await fetch(request, { cache: 'no-cache', redirect: 'manual' });
  const copy = response.clone();
  const stored = caches
    .open(CACHE_NAME)
    .then(async (cache) => {
      if (copy.ok) await cache.put(file, copy);
      else if (copy.status === 404) await cache.delete(file);
    })
    .catch(() => undefined); // A full quota must not stop the page from loading.
  return { response, stored };
}

/**
 * @param {string} file
 * @param {FetchEvent} event
 */
async function getResponse(file, event) {
  const fetched = fetchAndCache(file, event.request);
  event.waitUntil(fetched.then(({ stored }) => stored).catch(() => undefined));
  const fresh = fetched.then(({ response }) => response);
  const cached = await caches.match(file, { cacheName: CACHE_NAME });
  if (!cached) return fresh;
  // A dropped VPN or tunnel hangs, and a proxy with nothing behind it answers 5xx.
  /** @type {Promise<Response>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached));
  const freshOrCached = fresh
    .then((response) => (response.status < 500 ? response : cached))
    .catch(() => cached);
  return Promise.race([freshOrCached, timeout]);
}

worker.addEventListener('install', (event) => {
  // The page is requested by its directory, since some servers redirect index.html there.
  const stored = APP_FILES.map(
    async (file) => (await fetchAndCache(file, file === PAGE_URL ? scope : file)).stored,
  );
  event.waitUntil(Promise.all(stored).then(() => worker.skipWaiting()));
});

worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = origin + pathname.replace(/\/$/, '/index.html');
  if (event.request.method === 'GET' && APP_FILES.includes(file)) event.respondWith(getResponse(file, event));
});
