// Keeps copies of pages on the phone, and opens them without waiting for the network.
//
// The site lists what to cache. Scripts and styles have URLs that change with every release, so a page and its scripts
// always belong together. A copy brings itself up to date once it is open. Every URL here is relative, because a pocket
// pad can be in any folder of its host.

const FOLDER = new URL("./", location).pathname;
const [PAGES, ASSETS] = ["pages", "assets"].map((name) => FOLDER.slice(1) + name);
const FALLBACK_PAGE = "offline";
const STAMP = "X-Companion-Stamp";
const NAVIGATION_TIMEOUT = 3_000;
const REFRESH_TIMEOUT = 20_000;
const ASSET = /(?<=")\/?(assets|static)\/[^"#]+/g;

let refreshing = Promise.resolve();
const cachedMeanwhile = new Set();
// The page that a form or a redirect leads to shows what has just changed, so an older copy will not do.
let isRedirecting = false;

addEventListener("install", (event) => event.waitUntil(refreshCache().then(() => self.skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("message", (event) => {
  const { url, html } = event.data;
  event.waitUntil(html ? cachePad(url, html) : (refreshing = refreshing.then(refreshCache).catch(console.warn)));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(FOLDER.length);
  if (request.mode === "navigate") {
    // An upload is left to the browser, which need not hold the file in memory.
    if (request.headers.get("Content-Type")?.startsWith("multipart/")) return;
    event.respondWith(request.method === "GET" ? navigate(request) : submit(request));
  } else if (path.startsWith("assets/")) event.respondWith(cachedAsset(request.url).then((cached) => cached ?? fetch(request)));
  else if (path.startsWith("static/")) event.respondWith(fetch(request).catch(() => cachedAsset(request.url)));
});

const cachedAsset = (url) => caches.match(url, { cacheName: ASSETS, ignoreVary: true });
const cachedPage = (url) => caches.match(keyOf(url), { cacheName: PAGES, ignoreVary: true });

/**
 * Returns the cache key for a page's URL. Of the query string, only `group` makes a different page. Some static hosts
 * drop ".html" from their addresses.
 */
function keyOf(address) {
  const { origin, pathname, searchParams } = new URL(address, location);
  return origin + pathname.replace(/(index)?\.html$/, "") + (searchParams.has("group") ? `?group=${searchParams.get("group")}` : "");
}

/** Returns whether a page's copy is all that this URL asks for. It is not if the URL changes the language, for one. */
const asksForNoMore = (url) => [...new URL(url).searchParams.keys()].every((name) => ["group", "game"].includes(name));

/** Returns the page's copy, or else the server's response, or else the page that says that the server is needed. */
async function navigate(request) {
  const mayBeOld = !isRedirecting && asksForNoMore(request.url);
  isRedirecting = false;
  const cached = await cachedPage(request.url);
  const timeout = new Promise((giveUp) => cached && setTimeout(giveUp, NAVIGATION_TIMEOUT));
  const response = !(cached && mayBeOld) && (await Promise.race([ask(request), timeout]));
  if (response) return response;
  const page = cached ?? (await cachedPage(FALLBACK_PAGE));
  return page ? asPage((await page.text()).replace(" data-companion", "$& data-kept"), page) : Response.error();
}

/** Returns the server's response to a form, or else the page that says that the server is needed. */
const submit = async (request) => (await ask(request, [502, 504])) ?? (await cachedPage(FALLBACK_PAGE)) ?? Response.error();

/** Returns the server's response, or null if there is none or it has one of the statuses that a proxy gives instead. */
async function ask(request, fromProxy = [502, 503, 504]) {
  const response = await fetch(request).catch(() => null);
  isRedirecting = response?.type === "opaqueredirect";
  return fromProxy.includes(response?.status) ? null : response;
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
  const other = await cachedPage(FALLBACK_PAGE);
  if (!other) return;
  await (await caches.open(PAGES)).put(keyOf(url), asPage(html, other));
  await cacheAssetsOf(html);
}

/** Fetches a URL for the cache. Throws on a timeout, an error, or a redirect to another page. */
async function fetchForCache(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(REFRESH_TIMEOUT), cache: "no-cache" });
  if (!response.ok || keyOf(response.url) !== keyOf(url)) throw new Error(`Could not fetch ${url}`);
  return response;
}

/** Makes the cache match the site's list of pages, fetching only those whose stamp has changed. */
async function refreshCache() {
  cachedMeanwhile.clear();
  const listed = Object.entries((await (await fetchForCache("offline/pages")).json()).pages);
  const [pages, keys] = [await caches.open(PAGES), new Set(listed.map(([url]) => keyOf(url)))];
  for (const { url } of await pages.keys()) {
    if (!keys.has(url) && !cachedMeanwhile.has(url)) await pages.delete(url, { ignoreVary: true });
  }
  let fetched = false;
  for (const [url, stamp] of listed) {
    if ((await cachedPage(url))?.headers.get(STAMP) === stamp) continue;
    const response = await fetchForCache(url);
    const html = await response.text();
    await cacheAssetsOf(html);
    if (!cachedMeanwhile.has(keyOf(url))) await pages.put(keyOf(url), asPage(html, response, stamp));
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
