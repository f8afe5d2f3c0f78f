// Requests to the server, and checking that the response really came from it.

import { cachePad } from "./offline_cache.js";

const TIMEOUT = 8_000;
const SHORT_TIMEOUT = 2_000;

/** An error for a request that should be retried later. `said` is the server's explanation, if it gave one. */
class TryLater extends Error {
  constructor(said) {
    super(said ?? "No answer from the server");
    this.said = said;
  }
}

/** Fetches a URL without the browser's cache, and aborts after `timeout` milliseconds. */
export function fetchWithTimeout(url, options, timeout = TIMEOUT) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), timeout);
  return fetch(url, { ...options, signal: abort.signal, cache: "no-store" });
}

export const isReachable = ({ patiently } = {}) =>
  fetchWithTimeout("/healthz", {}, patiently ? TIMEOUT : SHORT_TIMEOUT).then((response) => response.json()).then(({ ok }) => ok === true, () => false);

export const pageFrom = (html) => new DOMParser().parseFromString(html, "text/html");

export const formToken = () => document.querySelector("[name=csrf_token]:not([data-entry] *)")?.value;

/** Gives the forms on screen the CSRF token of a newer page. */
export function renewFormTokens(page) {
  for (const token of document.querySelectorAll("[name=csrf_token]")) token.value = page.querySelector("[name=csrf_token]").value;
}

export const fetchPage = async (url) => pageOf(await fetchWithTimeout(url));

/** Parses a response into { response, page }. Throws TryLater if it is a server error or not from our server. */
async function pageOf(response) {
  const page = pageFrom(await response.text());
  // A proxy's error or a Wi-Fi's sign-in page is no answer from our server.
  if (!page.querySelector("main[data-companion]")) throw new TryLater();
  if (response.ok) cachePad(page);
  if (response.status >= 500) throw new TryLater(page.querySelector("[role=alert]")?.textContent);
  return { response, page };
}

/** Posts an entry, and returns { response, page }. If `live` is set, it may return only the new { version }. */
export async function post(entry, live) {
  const body = new URLSearchParams(entry.body);
  // The token may have been renewed while the entry waited.
  if (formToken()) body.set("csrf_token", formToken());
  const response = await fetchWithTimeout(entry.action, { method: "POST", body, headers: live ? { "X-Companion-Live": "y" } : {} });
  const version = response.headers.get("X-Companion-Version");
  return version ? { version: Number(version) } : pageOf(response);
}
