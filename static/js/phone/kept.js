// Has service-worker.js keep pages on the phone. Browsers allow one only under HTTPS, and at localhost.

import { main } from "./page.js";

const workers = navigator.serviceWorker;

export const keepsPages = () => Boolean(workers?.controller);

/** This page is the phone's own copy, and the server has not been heard from since. */
export const isKept = () => "kept" in main.dataset;

export const pack = () => workers?.controller?.postMessage({});

export function keepPad(page) {
  const { pad, url } = page.querySelector("main").dataset;
  if (!keepsPages() || !pad?.startsWith("/tables/") || url !== pad || page.querySelector("[data-refusal]")) return;
  workers.controller.postMessage({ url, html: `<!doctype html>${page.documentElement.outerHTML}` });
}

/** A watcher has no cookie, and so nothing to keep. */
export function startKeeping() {
  if (!workers || /^\/(watch|board|wall)\//.test(location.pathname)) return;
  workers.register("/service-worker.js").catch(console.warn);
  workers.addEventListener("controllerchange", pack);
  document.addEventListener("visibilitychange", pack);
  addEventListener("online", pack);
  pack();
}

/** Or the browser may clear what waits here to make room. Firefox asks its user, so not at once. */
export const askToPersist = () => navigator.storage?.persist?.().catch(console.warn);
