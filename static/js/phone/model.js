// The model: everything that this phone holds and the server does not. The saved state is the page itself.
//
//   draft          taps not yet saved             until its owner saves or discards it
//   waiting        an entry                       until it is accepted or refused
//   refused        an entry with its `refusal`    until it is saved again or discarded
//
// Only this module changes them. Each has its own storage key, so two tabs never overwrite each other's. An entry is a
// form's `action` and `body`. The body has its own nonce, so sending it again can never make a second entry. An entry
// marked `once` never waits for the network.

import { hasRows, joined, rowsOf, valueOf } from "./rows.js";
import { load, save, loadWithPrefix } from "./storage.js";

const ENTRY = "entry ";
const DRAFT = "taps ";
const ARRIVED = "arrived games";
const MOST_ARRIVED = 50;
const watchers = [];

export const padOf = (action) => action.split("/", 3).join("/");

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Returns the URL prefix shared by moves that are numbered in one sequence: those of one round, or of one game. */
export const movePrefixOf = (action) => action.slice(0, action.lastIndexOf("/"));

/** Calls `watcher` now, and after each change to the model or the page, in this tab or another. */
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

/** Calls every watcher, which redraws the screen. */
export function changed() {
  for (const watcher of watchers) watcher();
}

addEventListener("storage", changed);
addEventListener("pageshow", changed);

// Entries

export const entries = () => loadWithPrefix(ENTRY).map(([, entry]) => entry).sort((a, b) => a.made - b.made);
const put = (entry) => save(ENTRY + entry.id, entry);
const drop = (entry) => save(ENTRY + entry.id, null);

export const waiting = () => entries().filter(({ refusal }) => !refusal);
export const refusedEntries = () => entries().filter(({ refusal }) => refusal);

/** Returns the `action` and `body` that an entry amounts to. For an Undo or a Redo, that is the save in its `shows`. */
export const effectOf = (entry) => entry.shows ?? entry;

/** Returns the waiting entries, except those for a table that the server refused to start. */
export function sendable() {
  const held = refusedEntries().filter(({ starts }) => starts).map(({ pad }) => pad);
  return waiting().filter(({ pad }) => !held.includes(pad));
}

/**
 * Adds an entry in place of the `settled` ones, and returns its id. An entry for a move has `next`, the number of the
 * move after it.
 */
export function add(entry, settled) {
  const id = store(entry, settled);
  changed();
  return id;
}

/** Stores an entry in place of the `settled` ones without notifying the watchers, and returns its id. */
function store(entry, settled = []) {
  const made = entry.made ?? Math.max(Date.now(), ...entries().map((other) => other.made + 1));
  const id = newId();
  const added = { pad: padOf(entry.action), ...entry, id, made };
  const fields = new URLSearchParams(entry.body);
  if (!fields.has("nonce")) fields.set("nonce", id);
  put({ ...added, body: fields.toString() });
  settled.forEach(drop);
  rebase(effectOf(added), valueOf);
  return id;
}

/**
 * Removes an entry that the server accepted, and queues again any moves that were held behind it. If the entry starts a
 * table, `pad` is that table's URL.
 */
export function accepted(entry, pad) {
  if (entry.starts) {
    save(ARRIVED, [[entry.pad, pad], ...(load(ARRIVED) ?? [])].slice(0, MOST_ARRIVED));
    readdressOfflineGames();
  }
  if (load(ENTRY + entry.id)) entry.followers?.forEach(put);
  drop(entry);
  changed();
}

/** Records that the server refused an entry, or merges the entry into a later one that corrects it. */
export function refused({ id }, refusal) {
  const entry = load(ENTRY + id);
  if (!entry) return; // Another tab had the answer first, and it was settled there.
  const later = waiting().filter(({ made }) => made > entry.made);
  const correction = hasRows(entry.body) && later.find(({ action }) => action === entry.action);
  if (correction) {
    // The correction may have fixed what was refused, and if not, one notice must show both.
    const body = joined(entry.body, correction.body);
    // Even if the correction was an Undo, the two together are a save, and must be named as one.
    if (hasRows(body)) put({ ...correction, body, label: entry.label, does: undefined });
    else drop(correction); // The correction was the Undo of the refused entry.
    drop(entry);
  } else {
    // Moves that were numbered to follow it would land in the wrong place.
    const behind = later.filter(({ next, action }) => entry.next && next && movePrefixOf(action) === movePrefixOf(entry.action));
    put({ ...entry, refusal, followers: [...(entry.followers ?? []), ...behind] });
    behind.forEach(drop);
    rebase(effectOf(entry), ({ was }) => was);
  }
  changed();
}

export function tryAgain(entry) {
  if (!load(ENTRY + entry.id)) return; // Another tab has settled it.
  put({ ...entry, refusal: undefined });
  changed();
}

export function discard(entry) {
  drop(entry);
  changed();
}

// Games that began on this phone

/** Returns the URL of the table that the server made for an offline game's pad, if it has made one. */
export const arrivedAt = (pad) => load(ARRIVED)?.find(([ours]) => ours === pad)?.[1];

/**
 * Readdresses the entries and drafts of offline games to the tables that the server has made for them. This is safe to
 * repeat, since another tab may have added more.
 */
export function readdressOfflineGames() {
  for (const [ours, pad] of load(ARRIVED) ?? []) {
    for (const entry of entries()) {
      const body = entry.body.replace(`after=${ours.split("/")[2]}`, `after=${pad.split("/")[2]}`);
      if (entry.pad === ours && !entry.starts) put({ ...entry, pad, action: entry.action.replace(ours, pad) });
      else if (entry.starts && body !== entry.body) put({ ...entry, body });
    }
    for (const [action, draft] of loadWithPrefix(DRAFT + ours)) {
      save(DRAFT + pad + action, draft);
      save(DRAFT + ours + action, null);
    }
  }
}

/** Returns whether the phone holds a draft or an unsent round for this pad. */
export const hasUnsentRounds = (pad) =>
  loadWithPrefix(DRAFT + pad).length > 0 || entries().some((entry) => entry.pad === pad && hasRows(entry.body));

export function discardGame(pad) {
  entries().filter((entry) => entry.pad === pad).forEach(drop);
  for (const [action] of loadWithPrefix(DRAFT + pad)) save(DRAFT + pad + action, null);
  changed();
}

// Drafts

export const drafts = () => Object.fromEntries(loadWithPrefix(DRAFT));

/** Stores a round's draft, or discards it if it has no rows. `about` describes the draft for notices on other pages. */
export function storeDraft(action, rows, about = {}) {
  const draft = { ...load(DRAFT + action), ...about, rows };
  save(DRAFT + action, Object.keys(rows).length > 0 ? draft : null);
  changed();
}

/** Replaces a round's draft, and the `settled` entries, with this entry. Returns the entry's id. */
export function saveDraft(entry, settled) {
  const id = store(entry, settled);
  storeDraft(entry.action, {});
  return id;
}

/**
 * Sets `was` to `seen(row)` in each draft row that an entry also changes. A draft made over the phone's own entry must
 * not conflict with it, nor depend on it once it is refused.
 */
function rebase({ action, body }, seen) {
  const draft = load(DRAFT + action);
  if (!draft) return;
  for (const [name, row] of Object.entries(rowsOf(body))) {
    if (draft.rows[name]) draft.rows[name].was = seen(row);
  }
  save(DRAFT + action, draft);
}
