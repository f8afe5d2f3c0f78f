// Asks service-worker.js to cache pages on the phone. Browsers allow that only under HTTPS, and at localhost.

import { main } from "./page.js";

const workers = navigator.serviceWorker;

export const cachesPages = () => Boolean(workers?.controller);

/** Returns whether this page came from the phone's cache, and the server has not been heard from since. */
export const isCachedCopy = () => "kept" in main.dataset;

/** Deletes the copies of the page on screen, so that a reload asks the server. */
export async function dropCopy() {
  if (cachesPages()) await (await caches.open("pages")).delete(location.href, { ignoreVary: true, ignoreSearch: true });
}

export const refreshCache = () => workers?.controller?.postMessage({});

export function cachePad(page) {
  const { pad, url } = page.querySelector("main").dataset;
  if (!cachesPages() || !pad?.startsWith("/tables/") || url !== pad || page.querySelector("[data-refusal]")) return;
  workers.controller.postMessage({ url, html: `<!doctype html>${page.documentElement.outerHTML}` });
}

/** Registers the service worker at this URL, and keeps its cache fresh. */
export function startCaching(url) {
  if (!workers) return;
  workers.register(url).catch(console.warn);
  workers.addEventListener("controllerchange", refreshCache);
  document.addEventListener("visibilitychange", refreshCache);
  addEventListener("online", refreshCache);
  refreshCache();
}

/** Calls `then` once the phone can open its pages with no network. The worker takes over only when it has them all. */
export function whenReadyForOffline(then) {
  if (cachesPages()) then();
  else workers?.addEventListener("controllerchange", then);
}

/**
 * Asks the browser not to evict our storage, which may hold unsent entries. Firefox prompts its user, so this is not
 * called until there is something to lose.
 */
export const askToPersist = () => navigator.storage?.persist?.().catch(console.warn);
