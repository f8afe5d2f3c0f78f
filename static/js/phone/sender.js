// Keeps the phone and the server in step, one request at a time: first its entries, then the page.

import { padOfAnswer, takeRefusal, useFor } from "./answers.js";
import { announcedVersion, isStale, markAnnounced, markShown, markUnsure, shownVersion, whileRefreshing } from "./freshness.js";
import * as model from "./model.js";
import { dropCopy, isCachedCopy, refreshCache } from "./offline_cache.js";
import { main } from "./page.js";
import { expectsPads, storePushed, pushedSince, whenPushed } from "./pushed.js";
import { fetchPage, post, renewFormTokens } from "./request.js";
import { canShow, saysTheSame, show } from "./screen.js";
import { showConnection, showMissed, showTrouble } from "./status.js";
import { restoreTyped } from "./typed.js";

const RETRY_AFTER = 2_000;
const STALE_AFTER = 10_000;

const tappedHere = new Set();
// The rounds that wait behind an earlier one, each with the version that this page had then.
const notOpenYet = new Map();
let running, retry;

/** Sends the entry with this id, which was just tapped on this page. */
export function send(id) {
  tappedHere.add(id);
  sync();
}

/** Handles a version that the server announced, and the pad that came with it. */
export function onVersion(version, pad) {
  storePushed(version, pad);
  markAnnounced(version);
  sync();
}

/** Handles a sign that the server has changed, when its version is not known. */
export function onUnknownChange() {
  storePushed();
  notOpenYet.clear();
  markUnsure();
  sync();
}

/** Starts to catch up with the server, unless that is already under way. */
export function sync() {
  running ??= Promise.resolve().then(catchUp).finally(() => (running = null));
}

/** Sends the waiting entries and refreshes the page until both are up to date, and retries later on failure. */
async function catchUp() {
  clearTimeout(retry);
  try {
    for (;;) {
      giveUpOnSingleTries(Date.now() - STALE_AFTER);
      const entry = model.refusedEntries().find(mayHavePassed) ?? model.sendable().find((each) => !waitsBehindARound(each));
      if (main.inert) return; // The page is leaving.
      if (entry) await deliver(entry);
      else if (isStale()) await whileRefreshing(refresh);
      else if (isCachedCopy()) await checkCopy();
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

/** Drops the entries that may be tried only once. Sent late, End now or Rematch would take the table by surprise. */
function giveUpOnSingleTries(madeBefore) {
  for (const entry of model.waiting().filter(({ once, made }) => once && made < madeBefore)) {
    model.discard(entry);
    if (tappedHere.has(entry.id)) showMissed(entry.label);
  }
}

const roundOf = ({ action }) => action.split("/", 5).join("/");

/**
 * Returns whether an entry waits for an earlier round. It is sent again once any entry is accepted, or the table
 * changes.
 */
export const waitsBehindARound = (entry) => notOpenYet.has(roundOf(entry)) && notOpenYet.get(roundOf(entry)) === main.dataset.version;

/** Returns whether the table has changed since a refusal with a temporary cause, such as an abandoned game. */
const mayHavePassed = ({ pad, once, refusal }) =>
  refusal.passing && !once && pad === main.dataset.pad && shownVersion() > refusal.version;

/** Posts one entry, and settles it according to the server's answer. */
async function deliver(entry) {
  const versionAtSending = main.dataset.version;
  const answer = await post(entry, expectsPads() && entry.pad === main.dataset.pad);
  if (!answer.page || answer.response.ok) notOpenYet.clear();
  if (!answer.page) return showAccepted(entry, answer.version);
  if (answer.page.querySelector("[data-early]") && !entry.once) {
    notOpenYet.set(roundOf(entry), versionAtSending);
    return model.tryAgain(entry);
  }
  return showAnswer(entry, answer);
}

/** Settles an entry that was answered with a whole page, and shows that page if it belongs here. */
async function showAnswer(entry, { response, page }) {
  const refusal = !response.ok && takeRefusal(page, entry);
  const pad = padOfAnswer(page);
  const settle = () => (refusal ? refuse(entry, refusal) : model.accepted(entry, pad));
  switch (useFor({ response, page }, entry, tappedHere.has(entry.id))) {
    case "show":
      show(page, settle);
      return markShown();
    case "follow":
      settle();
      return leaveFor(response.url);
    case "ignore":
      settle();
      if (!entry.refusal) markUnsure();
  }
}

/** Records a refusal. A refused move's typed values go back into its form, unless the cause is temporary. */
function refuse(entry, refusal) {
  if (entry.next && !refusal.passing) restoreTyped(entry);
  model.refused(entry, refusal);
}

/**
 * Settles an entry that was answered with only a version. It stays in the model until the page holds it, so its numbers
 * never blink.
 */
async function showAccepted(entry, version) {
  if (version !== shownVersion()) {
    await whenPushed(version);
    const page = pushedSince(version) ?? (await fetchPage(main.dataset.url)).page;
    if (canShow(page)) {
      show(page, () => model.accepted(entry));
      return markShown();
    }
    markUnsure();
  }
  model.accepted(entry);
}

/** Shows the latest page: the one that came down the stream, or else a newly fetched one. */
async function refresh() {
  const version = announcedVersion();
  const page = (version !== undefined && pushedSince(version)) || (await fetchPage(main.dataset.url)).page;
  if (isCachedCopy()) refreshCache();
  if (!canShow(page)) await leaveFor(location.href);
  show(page, model.changed);
}

/** Compares a cached copy that cannot be patched with the server's page, and reloads it if they differ. */
async function checkCopy() {
  const { page } = await fetchPage(location.href);
  if (!saysTheSame(page)) await leaveFor(location.href);
  delete main.dataset.kept;
  renewFormTokens(page);
  refreshCache();
}

/** Navigates to a URL, and returns a promise that never resolves. */
async function leaveFor(url) {
  if (new URL(url, location).pathname === location.pathname) {
    await dropCopy();
    // A reload would cancel a form that is on its way, perhaps after the server has acted on it.
    while (main.querySelector("[aria-busy]")) await new Promise((resume) => setTimeout(resume, RETRY_AFTER));
    location.reload();
  } else location.assign(url);
  // Nothing more is sent from a page that is closing, so Back must bring a new one.
  addEventListener("pageshow", () => location.reload());
  return new Promise(() => {});
}
