// Keeps one whole build in a cache of its own. web/publishing/site.py declares BUILD, its name, the paths of its
// OTHER_PAGES, and FILES, path → hash.

const { scope } = registration;
// Other apps, and other copies of this one, may share the origin and so its caches.
const OURS = `pyrules:${new URL(scope).pathname}:`;
const CACHE = OURS + BUILD;

const HASHES = new Map(Object.entries(FILES).map(([path, hash]) => [new URL(path, scope).href, hash]));
const PAGES = [scope, ...OTHER_PAGES.map((path) => scope + path)];
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(OURS));

/** @param {string} url */
async function fetchPage(url) {
  const response = await fetch(url, { cache: "no-cache" });
  // Checked by its mark and not by a hash, since some hosts add to a page.
  if (!response.ok || !(await response.clone().text()).includes(BUILD)) throw new Error("The page is another build's");
  // A response that was redirected may not answer a navigation.
  return new Response(response.body, response);
}

/** @param {string} url */
async function fetchFile(url) {
  const integrity = HASHES.get(url);
  const afresh = () => fetch(url, { integrity, cache: "reload" });
  if (!url.startsWith(`${scope}assets/`)) return afresh(); // Only those are named by their content.
  for (const cacheName of await ourCaches()) {
    const unchanged = await caches.match(url, { cacheName, ignoreVary: true });
    if (unchanged) return unchanged;
  }
  return fetch(url, { integrity }).catch(afresh);
}

/** Fetch whatever the cache lacks. */
async function fill() {
  const cache = await caches.open(CACHE);
  // Not `match`: an unread response holds its entry open, and Chromium then loses the compiled code kept with it.
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const keep = async (/** @type {string} */ url) => cache.put(url, await (PAGES.includes(url) ? fetchPage(url) : fetchFile(url)));
  await Promise.all([...PAGES, ...HASHES.keys()].filter((url) => !kept.has(url)).map(keep));
}

async function takeOver() {
  // A newer build may be filling its cache already. Caches are listed in the order they were made.
  const names = await ourCaches();
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
  await clients.claim();
}

/** @param {Request} request @param {string} url */
async function answer(request, url) {
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill()));

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("message", (message) => {
  const event = /** @type {MessageEvent & ExtendableEvent} */ (message);
  if (event.data === "take over") skipWaiting();
  // Another app on the origin may have cleared every cache. The page hears whether ours is whole.
  const report = (/** @type {boolean} */ isWhole) => event.ports[0]?.postMessage(isWhole);
  if (event.data === "repair") event.waitUntil(fill().then(() => report(true), () => report(false)));
});

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = (origin + pathname).replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && (PAGES.includes(url) || HASHES.has(url))) event.respondWith(answer(event.request, url));
});
