// Asks service-worker.js to cache pages on the phone. Browsers allow that only under HTTPS, and at localhost.

import { main } from "./page.js";

const workers = navigator.serviceWorker;

export const cachesPages = () => Boolean(workers?.controller);

/** Returns whether this page came from the phone's cache, and the server has not been heard from since. */
export const isCachedCopy = () => "kept" in main.dataset;

export const refreshCache = () => workers?.controller?.postMessage({});

export function cachePad(page) {
  const { pad, url } = page.querySelector("main").dataset;
  if (!cachesPages() || !pad?.startsWith("/tables/") || url !== pad || page.querySelector("[data-refusal]")) return;
  workers.controller.postMessage({ url, html: `<!doctype html>${page.documentElement.outerHTML}` });
}

/**
 * Registers the service worker and keeps its cache fresh. Watch pages skip this, since a watcher has no cookie and so
 * no pages to cache.
 */
export function startCaching() {
  if (!workers || /^\/(watch|board|wall)\//.test(location.pathname)) return;
  workers.register("/service-worker.js").catch(console.warn);
  workers.addEventListener("controllerchange", refreshCache);
  document.addEventListener("visibilitychange", refreshCache);
  addEventListener("online", refreshCache);
  refreshCache();
}

/**
 * Asks the browser not to evict our storage, which may hold unsent entries. Firefox prompts its user, so this is not
 * called until there is something to lose.
 */
export const askToPersist = () => navigator.storage?.persist?.().catch(console.warn);
