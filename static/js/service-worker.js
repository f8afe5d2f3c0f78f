// Serves this phone's cached pages when the server is unreachable.
//
// The server is always asked first, and it lists what to cache. Scripts and styles have URLs that change with every
// release, so a page and its scripts always belong together.

const [PAGES, ASSETS] = ["pages", "assets"];
const FALLBACK_PAGE = "/offline";
const STAMP = "X-Companion-Stamp";
const NAVIGATION_TIMEOUT = 3_000;
const REFRESH_TIMEOUT = 20_000;
const ASSET = /(?<=")\/(assets|static)\/[^"#]+/g;

let refreshing = Promise.resolve();
const cachedMeanwhile = new Set();

addEventListener("install", (event) => event.waitUntil(refreshCache().then(() => self.skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("message", (event) => {
  const { url, html } = event.data;
  event.waitUntil(html ? cachePad(url, html) : (refreshing = refreshing.then(refreshCache).catch(console.warn)));
});

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(navigate(event.request));
  else if (pathname.startsWith("/assets/")) event.respondWith(cachedAsset(url).then((cached) => cached ?? fetch(event.request)));
  else if (pathname.startsWith("/static/")) event.respondWith(fetch(event.request).catch(() => cachedAsset(url)));
});

const cachedAsset = (url) => caches.match(url, { cacheName: ASSETS, ignoreVary: true });

/** Returns the cache key for a page's URL. Of the query string, only `group` makes a different page. */
function keyOf(address) {
  const { origin, pathname, searchParams } = new URL(address, location);
  return origin + pathname + (searchParams.has("group") ? `?group=${searchParams.get("group")}` : "");
}

/** Returns the server's response to a navigation, or a cached page if the server is down or slow. */
async function navigate(request) {
  // A proxy's own error says only that our server is down.
  const answer = fetch(request).then((response) => ([502, 503, 504].includes(response.status) ? null : response), () => null);
  const pages = await caches.open(PAGES);
  const cached = await pages.match(keyOf(request.url), { ignoreVary: true });
  const timeout = new Promise((giveUp) => cached && setTimeout(giveUp, NAVIGATION_TIMEOUT));
  const response = await Promise.race([answer, timeout]);
  if (response) return response;
  const page = cached ?? (await pages.match(FALLBACK_PAGE, { ignoreVary: true }));
  return page ? asPage((await page.text()).replace("<main ", "<main data-kept "), page) : Response.error();
}

/** Returns a response with this HTML and stamp, and the security headers of the response `other`. */
function asPage(html, other, stamp = "") {
  const headers = new Headers(other.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  headers.set(STAMP, stamp);
  return new Response(html, { headers });
}

/** Caches a pad that a page received. Its entries have left the phone's model, so the cached copy must have them. */
async function cachePad(url, html) {
  cachedMeanwhile.add(keyOf(url));
  const pages = await caches.open(PAGES);
  const other = await pages.match(FALLBACK_PAGE, { ignoreVary: true });
  if (!other) return;
  await pages.put(keyOf(url), asPage(html, other));
  await cacheAssetsOf(html);
}

/** Fetches a URL for the cache. Throws on a timeout, a redirect or a server error. */
async function fetchForCache(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(REFRESH_TIMEOUT), redirect: "error" });
  if (response.status >= 500) throw new Error(`The server answered ${response.status}`);
  return response;
}

/** Makes the cache match the server's list of pages, fetching only those whose stamp has changed. */
async function refreshCache() {
  cachedMeanwhile.clear();
  const listed = Object.entries((await (await fetchForCache("/offline/pages")).json()).pages);
  const stamps = new Map(listed.map(([url, stamp]) => [keyOf(url), stamp]));
  const pages = await caches.open(PAGES);
  // Delete first, so that a phone whose access was revoked loses its pages even if the network drops again.
  for (const { url } of await pages.keys()) {
    if (!stamps.has(url) && !cachedMeanwhile.has(url)) await pages.delete(url, { ignoreVary: true });
  }
  let fetched = false;
  for (const [url, stamp] of stamps) {
    if ((await pages.match(url, { ignoreVary: true }))?.headers.get(STAMP) === stamp) continue;
    const response = await fetchForCache(url);
    const html = await response.text();
    await cacheAssetsOf(html);
    if (!cachedMeanwhile.has(url)) await pages.put(url, asPage(html, response, stamp));
    fetched = true;
  }
  if (fetched) await dropUnusedAssets(pages);
}

const assetsOf = (html) => (html.match(ASSET) ?? []).map((path) => new URL(path, location).href);

async function cacheAssetsOf(html) {
  const assets = await caches.open(ASSETS);
  for (const url of new Set(assetsOf(html))) {
    if (!(await cachedAsset(url))) await assets.add(url);
  }
}

async function dropUnusedAssets(pages) {
  const texts = await Promise.all((await pages.matchAll()).map((page) => page.text()));
  const [used, assets] = [new Set(texts.flatMap(assetsOf)), await caches.open(ASSETS)];
  for (const { url } of await assets.keys()) {
    if (!used.has(url)) await assets.delete(url, { ignoreVary: true });
  }
}
