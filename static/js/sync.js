// Keeps the page and the server in step, one request at a time: first the outbox, then news.

import * as draft from "./draft.js";
import { outboxOf } from "./outbox.js";
import { askForPage, post } from "./request.js";
import { main, show, showUnsent } from "./screen.js";

const RETRY_AFTER = 2_000;

export const outbox = outboxOf(main.dataset.pad);

let latest = null;
let running, retry, trouble;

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
      else if (behind()) await refresh();
      else break;
    }
    trouble = undefined;
  } catch (error) {
    console.warn(error);
    trouble = error.said;
    retry = setTimeout(sync, RETRY_AFTER);
  }
  showOutbox();
}

export const showOutbox = () => showUnsent(outbox.waiting().length, trouble);

// Not "newer": restoring a backup takes the version back.
const behind = () => latest !== null && latest !== Number(main.dataset.version);

async function send(entry) {
  const { response, page } = await post(entry);
  outbox.remove(entry);
  if (response.ok) draft.sent(entry);
  if (!isThisTable(page)) {
    // A lost cookie, most likely. The entry gets one more try once this phone is let in again.
    if (!response.ok && !entry.turnedAway) outbox.putBack({ ...entry, turnedAway: true });
    return leave(response);
  }

  const form = draft.formIn(page);
  if (!response.ok && form?.getAttribute("action") === entry.action) draft.refused(form);
  if (!response.ok && entry.move && outbox.dropMoves()) {
    page.getElementById("notice")?.append(" ", page.getElementById("dropped").textContent);
  }
  const onThePad = Boolean(main.dataset.scene);
  if (!response.ok || (onThePad && outbox.waiting().length === 0)) show(page);
  if (latest < Number(main.dataset.version)) latest = null;
}

async function refresh() {
  const expected = latest;
  let { response, page } = await askForPage(main.dataset.url);
  // If the table moved on under somebody's unsaved taps, they stay on their round.
  const action = draft.formIn(main)?.getAttribute("action");
  if (action && page.querySelector("main").dataset.scene !== main.dataset.scene) {
    const theirs = (await askForPage(action)).page;
    const form = draft.formIn(theirs);
    if (form?.getAttribute("action") === action && draft.differs(form)) page = theirs;
  }
  if (!isThisTable(page)) return leave(response);
  // A tap made meanwhile was numbered for the page as it was.
  if (outbox.waiting().length > 0) return;
  show(page);
  if (latest === expected) latest = null;
}

const isThisTable = (page) => page.querySelector("main").dataset.stream === main.dataset.stream;

function leave(response) {
  if (response.ok) location.assign(response.url);
  else location.reload();
  // Nothing more is sent from a page that is closing, so Back must bring a new one.
  addEventListener("pageshow", () => location.reload());
  return new Promise(() => {});
}
