// Opens the pages that this phone has kept, when the server is out of reach.
//
// The server is always asked first, and it lists what to keep. Scripts and styles have addresses
// that change with every release, so a page and its scripts always belong together.

const [PAGES, ASSETS] = ["pages", "assets"];
const NOT_KEPT = "/offline";
const STAMP = "X-Companion-Stamp";
const PATIENCE = 3_000;
const PACKING_PATIENCE = 20_000;
const ASSET = /(?<=")\/(assets|static)\/[^"#]+/g;

let refreshing = Promise.resolve();
const cachedMeanwhile = new Set();

addEventListener("install", (event) => event.waitUntil(refreshCache().then(() => self.skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("message", (event) => {
  const { url, html } = event.data;
  event.waitUntil(html ? keep(url, html) : (refreshing = refreshing.then(refreshCache).catch(console.warn)));
});

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(open(event.request));
  else if (pathname.startsWith("/assets/")) event.respondWith(cachedAsset(url).then((kept) => kept ?? fetch(event.request)));
  else if (pathname.startsWith("/static/")) event.respondWith(fetch(event.request).catch(() => cachedAsset(url)));
});

const cachedAsset = (url) => caches.match(url, { cacheName: ASSETS, ignoreVary: true });

/** Of an address's query, only the group makes another page. */
function keyOf(address) {
  const { origin, pathname, searchParams } = new URL(address, location);
  return origin + pathname + (searchParams.has("group") ? `?group=${searchParams.get("group")}` : "");
}

async function open(request) {
  // A proxy's own error says only that our server is down.
  const answer = fetch(request).then((response) => ([502, 503, 504].includes(response.status) ? null : response), () => null);
  const pages = await caches.open(PAGES);
  const kept = await pages.match(keyOf(request.url), { ignoreVary: true });
  const patience = new Promise((giveUp) => kept && setTimeout(giveUp, PATIENCE));
  const response = await Promise.race([answer, patience]);
  if (response) return response;
  const page = kept ?? (await pages.match(NOT_KEPT, { ignoreVary: true }));
  return page ? asPage((await page.text()).replace("<main ", "<main data-kept "), page) : Response.error();
}

/** With the other's security headers. */
function asPage(html, other, stamp = "") {
  const headers = new Headers(other.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  headers.set(STAMP, stamp);
  return new Response(html, { headers });
}

/** A pad that a page was sent. Its entries have left the phone's model, so this copy must have them. */
async function keep(url, html) {
  cachedMeanwhile.add(keyOf(url));
  const pages = await caches.open(PAGES);
  const other = await pages.match(NOT_KEPT, { ignoreVary: true });
  if (!other) return;
  await pages.put(keyOf(url), asPage(html, other));
  await keepAssetsOf(html);
}

async function ask(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PACKING_PATIENCE), redirect: "error" });
  if (response.status >= 500) throw new Error(`The server answered ${response.status}`);
  return response;
}

async function refreshCache() {
  cachedMeanwhile.clear();
  const listed = Object.entries((await (await ask("/offline/pages")).json()).pages);
  const stamps = new Map(listed.map(([url, stamp]) => [keyOf(url), stamp]));
  const pages = await caches.open(PAGES);
  // First, so that a phone that was shut out loses them even if the network drops again.
  for (const { url } of await pages.keys()) {
    if (!stamps.has(url) && !cachedMeanwhile.has(url)) await pages.delete(url, { ignoreVary: true });
  }
  let fetched = false;
  for (const [url, stamp] of stamps) {
    if ((await pages.match(url, { ignoreVary: true }))?.headers.get(STAMP) === stamp) continue;
    const response = await ask(url);
    const html = await response.text();
    await keepAssetsOf(html);
    if (!cachedMeanwhile.has(url)) await pages.put(url, asPage(html, response, stamp));
    fetched = true;
  }
  if (fetched) await dropUnusedAssets(pages);
}

const assetsOf = (html) => (html.match(ASSET) ?? []).map((path) => new URL(path, location).href);

async function keepAssetsOf(html) {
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
