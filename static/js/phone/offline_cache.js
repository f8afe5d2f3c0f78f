// Has service-worker.js keep pages on the phone. Browsers allow one only under HTTPS, and at localhost.

import { main } from "./page.js";

const workers = navigator.serviceWorker;

export const cachesPages = () => Boolean(workers?.controller);

/** This page is the phone's own copy, and the server has not been heard from since. */
export const isCachedCopy = () => "kept" in main.dataset;

export const refreshCache = () => workers?.controller?.postMessage({});

export function cachePad(page) {
  const { pad, url } = page.querySelector("main").dataset;
  if (!cachesPages() || !pad?.startsWith("/tables/") || url !== pad || page.querySelector("[data-refusal]")) return;
  workers.controller.postMessage({ url, html: `<!doctype html>${page.documentElement.outerHTML}` });
}

/** A watcher has no cookie, and so nothing to keep. */
export function startCaching() {
  if (!workers || /^\/(watch|board|wall)\//.test(location.pathname)) return;
  workers.register("/service-worker.js").catch(console.warn);
  workers.addEventListener("controllerchange", refreshCache);
  document.addEventListener("visibilitychange", refreshCache);
  addEventListener("online", refreshCache);
  refreshCache();
}

/** Or the browser may clear what waits here to make room. Firefox asks its user, so not at once. */
export const askToPersist = () => navigator.storage?.persist?.().catch(console.warn);
