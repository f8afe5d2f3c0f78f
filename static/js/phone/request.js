// Asking the server for something, and knowing whether it was the server that answered.

import { cachePad } from "./offline_cache.js";

const GIVE_UP_AFTER = 8_000;
const QUICKLY = 2_000;

/** The server could not take it just now. `said` is its own explanation, if it gave one. */
export class TryLater extends Error {
  constructor(said) {
    super(said ?? "No answer from the server");
    this.said = said;
  }
}

export function ask(url, options, patience = GIVE_UP_AFTER) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), patience);
  return fetch(url, { ...options, signal: abort.signal, cache: "no-store" });
}

export const isInReach = ({ patiently } = {}) =>
  ask("/healthz", {}, patiently ? GIVE_UP_AFTER : QUICKLY).then((response) => response.json()).then(({ ok }) => ok === true, () => false);

export const pageFrom = (html) => new DOMParser().parseFromString(html, "text/html");

export const formToken = () => document.querySelector("[name=csrf_token]:not([data-entry] *)")?.value;

export const askForPage = async (url) => pageOf(await ask(url));

async function pageOf(response) {
  const page = pageFrom(await response.text());
  // A proxy's error or a Wi-Fi's sign-in page is no answer from our server.
  if (!page.querySelector("main[data-companion]")) throw new TryLater();
  if (response.ok) cachePad(page);
  if (response.status >= 500) throw new TryLater(page.querySelector("[role=alert]")?.textContent);
  return { response, page };
}

/** If `live`, the answer may be only the `version` that the entry made. */
export async function post(entry, live) {
  const body = new URLSearchParams(entry.body);
  // The token may have been renewed while the entry waited.
  if (formToken()) body.set("csrf_token", formToken());
  const response = await ask(entry.action, { method: "POST", body, headers: live ? { "X-Companion-Live": "y" } : {} });
  const version = response.headers.get("X-Companion-Version");
  return version ? { version: Number(version) } : pageOf(response);
}
