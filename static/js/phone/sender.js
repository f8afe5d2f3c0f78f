// Keeps the phone and the server in step, one request at a time: first its entries, then the page.

import { isKept, pack } from "./kept.js";
import * as model from "./model.js";
import { main } from "./page.js";
import { expectsPads, keepPushed, pushedSince, whenPushed } from "./pushed.js";
import { TryLater, askForPage, isInReach, post } from "./request.js";
import { hasRows } from "./rows.js";
import { canShow, show } from "./screen.js";
import { showConnection, showMissed, showTrouble } from "./status.js";
import { handBack } from "./typed.js";

const RETRY_AFTER = 2_000;
const STALE_AFTER = 10_000;
const UNKNOWN = -1;

const tappedHere = new Set();
// The rounds that wait behind an earlier one, each with the version that this page had then.
const notOpenYet = new Map();
let latest = isKept() ? UNKNOWN : null;
let running, retry;

/** Only the page on which an entry was tapped goes where its answer leads. */
export function send(id) {
  tappedHere.add(id);
  sync();
}

/** Without a version, the page may have changed in any way. */
export function heard(version = UNKNOWN, pad = undefined) {
  keepPushed(version, pad);
  if (version === UNKNOWN) notOpenYet.clear();
  latest = version;
  sync();
}

export function sync() {
  running ??= Promise.resolve().then(catchUp).finally(() => (running = null));
}

async function catchUp() {
  clearTimeout(retry);
  try {
    for (;;) {
      giveUpOnSingleTries(Date.now() - STALE_AFTER);
      const entry = model.needingALook().find(mayHavePassed) ?? model.sendable().find((each) => !waitsBehindARound(each));
      if (main.inert) return; // The page is leaving.
      if (entry) await deliver(entry);
      else if (behind()) await refresh();
      else if (isKept()) await reloadOnceInReach();
      else break;
      showConnection("reached");
    }
    showTrouble();
  } catch (error) {
    console.warn(error);
    giveUpOnSingleTries(Infinity);
    showTrouble(error.said);
    if (!error.said) showConnection("offline");
    retry = setTimeout(sync, RETRY_AFTER);
  }
}

/** Sent later, ending a game or starting the next would take the table by surprise. */
function giveUpOnSingleTries(madeBefore) {
  for (const entry of model.waiting().filter(({ once, made }) => once && made < madeBefore)) {
    model.discard(entry);
    if (tappedHere.has(entry.id)) showMissed(entry.label);
  }
}

const roundOf = ({ action }) => action.split("/", 5).join("/");

/** It is sent again once any entry is accepted, or the table changes. */
export const waitsBehindARound = (entry) => notOpenYet.has(roundOf(entry)) && notOpenYet.get(roundOf(entry)) === main.dataset.version;

/** Such as a game that was abandoned, or a lost cookie. Any entry at the table may have ended that. */
const mayHavePassed = ({ pad, once, refusal }) =>
  refusal.passing && !once && pad === main.dataset.pad && Number(main.dataset.version) > refusal.version;

// Not "newer": restoring a backup takes the version back.
const behind = () => main.dataset.url && latest !== null && latest !== Number(main.dataset.version);

async function deliver(entry) {
  const shownVersion = main.dataset.version;
  const { response, page, version } = await post(entry, expectsPads() && entry.pad === main.dataset.pad);
  if (!page || response.ok) notOpenYet.clear();
  if (!page) return showAccepted(entry, version);
  if (page.querySelector("[data-early]") && !entry.once) {
    notOpenYet.set(roundOf(entry), shownVersion);
    return model.tryAgain(entry);
  }
  const answer = page.querySelector("main").dataset;
  const own = tappedHere.has(entry.id);
  const settle = response.ok ? () => model.accepted(entry, answer.pad) : refusing(entry, page);
  const atThisTable = answer.pad && answer.pad === main.dataset.pad;
  // On a pad, what was refused is drawn from the model, and not from the form that came back.
  const drawn = !response.ok && (hasRows(entry.body) || (entry.typed && main.dataset.pad));
  const leadsHere = response.ok && atThisTable && answer.url === main.dataset.url;
  const leadsOn = own && !drawn && (atThisTable || (!main.dataset.pad && page.title === document.title));

  if ((leadsHere || leadsOn) && canShow(page)) {
    show(page, settle);
    if (latest < Number(answer.version)) latest = null;
    return;
  }
  settle();
  if (own && response.ok) await leaveFor(response.url);
  else if (!entry.refusal) latest = UNKNOWN;
}

/** The entry stays in the model until the page holds it, so its numbers never blink. */
async function showAccepted(entry, version) {
  if (version !== Number(main.dataset.version)) {
    await whenPushed(version);
    const page = pushedSince(version) ?? (await askForPage(main.dataset.url)).page;
    if (canShow(page)) {
      show(page, () => model.accepted(entry));
      if (latest < Number(main.dataset.version)) latest = null;
      return;
    }
    latest = UNKNOWN;
  }
  model.accepted(entry);
}

/** Takes the refusal out of its page, since the tray will show it from now on. */
function refusing(entry, page) {
  const notice = page.querySelector("[data-refusal]");
  const seen = entry.pad === main.dataset.pad ? Number(main.dataset.version) : UNKNOWN;
  const refusal = {
    reason: notice?.textContent.trim(),
    // One that offers its own choices is kept whole.
    html: notice?.querySelector("[data-discard]") ? notice.innerHTML : undefined,
    clash: notice?.hasAttribute("data-clash"),
    passing: notice?.hasAttribute("data-passing"),
    final: notice?.hasAttribute("data-final"),
    version: Math.max(seen, page.querySelector("main").dataset.version ?? UNKNOWN),
  };
  notice?.remove();
  return () => {
    if (entry.next && !refusal.passing) handBack(entry);
    model.refused(entry, refusal);
  };
}

async function refresh() {
  const expected = latest;
  const page = (latest !== UNKNOWN && pushedSince(latest)) || (await askForPage(main.dataset.url)).page;
  if (isKept()) pack();
  if (!canShow(page)) await leaveFor(location.href);
  show(page, model.changed);
  if (latest === expected) latest = null;
}

/** A kept page that cannot refresh itself. One with a form stays, since it works either way. */
async function reloadOnceInReach() {
  if (!(await isInReach())) throw new TryLater();
  delete main.dataset.kept;
  pack();
  if (!main.querySelector("form")) await leaveFor(location.href);
}

function leaveFor(url) {
  if (new URL(url, location).pathname === location.pathname) location.reload();
  else location.assign(url);
  // Nothing more is sent from a page that is closing, so Back must bring a new one.
  addEventListener("pageshow", () => location.reload());
  return new Promise(() => {});
}
