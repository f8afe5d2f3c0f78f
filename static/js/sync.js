// Keeps the page and the server in step, one request at a time: first the outbox, then news.

import * as draft from "./draft.js";
import { labelsOf, outboxOf } from "./outbox.js";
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

export const showOutbox = () => showUnsent(outbox.waiting(), trouble);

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
  const formRefused = !response.ok && form?.getAttribute("action") === entry.action;
  if (formRefused) draft.refused(form);
  const dropped = !response.ok && entry.move ? outbox.dropMoves() : [];
  if (dropped.length > 0) {
    const notRecorded = page.getElementById("dropped").textContent;
    page.getElementById("notice")?.append(` ${notRecorded} ${labelsOf(dropped)}`);
  }
  const onThePad = Boolean(main.dataset.scene);
  if (!response.ok || (onThePad && outbox.waiting().length === 0)) {
    show(formRefused ? page : await unlessItStrandsADraft(page));
  }
  if (latest < Number(main.dataset.version)) latest = null;
}

async function refresh() {
  const expected = latest;
  const { response, page } = await askForPage(main.dataset.url);
  if (!isThisTable(page)) return leave(response);
  const next = await unlessItStrandsADraft(page);
  // A tap made meanwhile was numbered for the page as it was.
  if (outbox.waiting().length > 0) return;
  show(next);
  if (latest === expected) latest = null;
}

/** If the table moved on under taps that disagree with it, their round stays on screen. */
async function unlessItStrandsADraft(page) {
  const form = draft.formIn(main);
  const movedOn = page.querySelector("main").dataset.scene !== main.dataset.scene;
  if (!(form && movedOn && draft.differs(form))) return page;

  const round = (await askForPage(form.getAttribute("action"))).page;
  const newer = draft.formIn(round);
  if (newer?.id !== form.id || !draft.differs(newer)) return page;
  round.querySelector("main").prepend(...page.querySelectorAll("#notice"));
  return round;
}

const isThisTable = (page) => page.querySelector("main").dataset.stream === main.dataset.stream;

function leave(response) {
  if (response.ok) location.assign(response.url);
  else location.reload();
  // Nothing more is sent from a page that is closing, so Back must bring a new one.
  addEventListener("pageshow", () => location.reload());
  return new Promise(() => {});
}
