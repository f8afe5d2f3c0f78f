// Keeps the page and the server in step, one request at a time: first the outbox, then news.

import * as draft from "./draft.js";
import * as outbox from "./outbox.js";
import { main, show, showUnsent } from "./screen.js";

const GIVE_UP_AFTER = 8_000;
const RETRY_AFTER = 2_000;

let latest = 0;
let running, retry;

export function heard(version) {
  latest = version;
  sync();
}

/** Resolves when there is nothing more to do, or the server cannot be reached for now. */
export function sync() {
  running ??= catchUp().finally(() => (running = null));
  return running;
}

async function catchUp() {
  clearTimeout(retry);
  try {
    for (;;) {
      const [entry] = outbox.waiting();
      if (entry) await send(entry);
      else if (latest > Number(main.dataset.version)) await refresh();
      else break;
    }
  } catch (error) {
    console.warn(error);
    retry = setTimeout(sync, RETRY_AFTER);
  }
  showUnsent(outbox.waiting().length);
}

async function send(entry) {
  const body = new URLSearchParams(entry.body);
  // The token may have been renewed while the entry waited.
  body.set("csrf_token", main.querySelector("[name=csrf_token]")?.value ?? body.get("csrf_token"));
  const { response, page } = await request(entry.action, { method: "POST", body });
  outbox.remove(entry);
  if (response.ok) draft.sent(entry);
  if (!isThisTable(page)) return leave(response);

  const form = draft.formIn(page);
  if (!response.ok && form?.getAttribute("action") === entry.action) draft.refused(form);
  if (!response.ok && entry.move && outbox.dropMoves()) {
    page.getElementById("notice")?.append(" ", page.getElementById("dropped").textContent);
  }
  const onThePad = Boolean(main.dataset.scene);
  if (!response.ok || (onThePad && outbox.waiting().length === 0)) show(page);
}

async function refresh() {
  const expected = latest;
  let { response, page } = await request(main.dataset.url);
  // If the table moved on under somebody's unsaved taps, they stay on their round.
  const action = draft.formIn(main)?.getAttribute("action");
  if (action && page.querySelector("main").dataset.scene !== main.dataset.scene) {
    const theirs = (await request(action)).page;
    const form = draft.formIn(theirs);
    if (form?.getAttribute("action") === action && draft.differs(form)) page = theirs;
  }
  if (!isThisTable(page)) return leave(response);
  // A tap made meanwhile was numbered for the page as it was.
  if (outbox.waiting().length > 0) return;
  show(page);
  if (latest === expected) latest = 0;
}

async function request(url, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), GIVE_UP_AFTER);
  const response = await fetch(url, { ...options, signal: abort.signal, cache: "no-store" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A proxy's error or a Wi-Fi's sign-in page is no answer from our server.
  if (response.status >= 500 || !page.querySelector("main[data-companion]")) {
    throw new Error(`No answer from ${url}: ${response.status}`);
  }
  return { response, page };
}

const isThisTable = (page) => page.querySelector("main").dataset.stream === main.dataset.stream;

function leave(response) {
  if (response.ok) location.assign(response.url);
  else location.reload();
  // Nothing more is sent from a page that is closing, so Back must bring a new one.
  addEventListener("pageshow", () => location.reload());
  return new Promise(() => {});
}
