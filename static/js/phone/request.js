// Asking the server for something, and knowing whether it was the server that answered.

const GIVE_UP_AFTER = 8_000;

/** The server could not take it just now. `said` is its own explanation, if it gave one. */
export class TryLater extends Error {
  constructor(said) {
    super(said ?? "No answer from the server");
    this.said = said;
  }
}

export function ask(url, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), GIVE_UP_AFTER);
  return fetch(url, { ...options, signal: abort.signal, cache: "no-store" });
}

export async function askForPage(url, options) {
  const response = await ask(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A proxy's error or a Wi-Fi's sign-in page is no answer from our server.
  if (!page.querySelector("main[data-companion]")) throw new TryLater();
  if (response.status >= 500) throw new TryLater(page.querySelector("[role=alert]")?.textContent);
  return { response, page };
}

export function post(entry) {
  const body = new URLSearchParams(entry.body);
  // The token may have been renewed while the entry waited.
  const token = document.querySelector("[name=csrf_token]:not([data-entry] *)");
  if (token) body.set("csrf_token", token.value);
  return askForPage(entry.action, { method: "POST", body });
}
