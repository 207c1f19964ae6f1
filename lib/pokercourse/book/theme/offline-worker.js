// Serves one edition of the book from the device. The build puts FILES above: each path, with its digest.
// A file is stored under its digest, so editions share what has not changed, and a failed download resumes.
const { scope } = registration;
const CACHE = `pokercourse/1 ${scope}`;
const AT_ONCE = 6;
const addressOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");
const keyOf = (path) => `${addressOf(path)}?${encodeURIComponent(FILES[path])}`;

// The browser refuses a file of any other edition, such as one from a server that is half updated.
async function obtain(cache, path) {
  const kept = await cache.match(keyOf(path), { ignoreVary: true });
  if (kept) return kept;
  // A server may vouch for the browser's old copy of a file, if both versions bear the same date.
  const download = (cache) => fetch(addressOf(path), { integrity: FILES[path], cache });
  const response = await download("no-cache").catch(() => download("reload"));
  const copy = new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } });
  await cache.put(keyOf(path), copy.clone());
  return copy;
}

async function tell(message) {
  for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage(message);
}

async function saveAll() {
  const [cache, waiting] = [await caches.open(CACHE), Object.keys(FILES)];
  const total = waiting.length;
  const saveSome = async () => {
    while (waiting.length) {
      await obtain(cache, waiting.pop());
      tell({ saved: 1 - waiting.length / total });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, saveSome));
}

async function dropOthers() {
  const [cache, own] = [await caches.open(CACHE), new Set(Object.keys(FILES).map((path) => new URL(keyOf(path)).href))];
  for (const request of await cache.keys()) {
    if (registration.installing || registration.waiting) return; // a newer edition is using the cache
    if (!own.has(request.url)) await cache.delete(request);
  }
}

// An edition that fails to install is never used. One that succeeds waits until the old one's pages close, or a reader asks.
addEventListener("install", (event) => event.waitUntil(saveAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => clients.claim())));
addEventListener("message", () => skipWaiting());

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const path = decodeURIComponent(address.slice(scope.length)) || "index.html";
  const found = [path, `${path}.html`].find((one) => Object.hasOwn(FILES, one));
  if (found) event.respondWith(caches.open(CACHE).then((cache) => obtain(cache, found)));
});
