// All that this phone holds and the server does not. What is saved is the page itself.
//
//   draft          taps not yet saved             until its owner saves or discards it
//   waiting        an entry                       until it is accepted or refused
//   needs a look   an entry with its `refusal`    until it is saved again or discarded
//
// Only this module changes them. Each has a key of its own, so two tabs never write over each
// other's. An entry is a form's `action` and `body`. The body has its own nonce, so sending it
// again can never make a second entry. One that is marked `once` never waits for the network.

import { hasRows, joined, rowsOf, valueOf } from "./rows.js";
import { load, save, under } from "./storage.js";

const ENTRY = "entry ";
const DRAFT = "taps ";
const ARRIVED = "arrived games";
const MOST_ARRIVED = 50;
const watchers = [];

export const padOf = (action) => action.split("/", 3).join("/");

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The moves of one round, or of one game, are numbered in one run. */
export const runOf = (action) => action.slice(0, action.lastIndexOf("/"));

/** Called now, and after each change: in this tab, in another, or to the page. */
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

export function changed() {
  for (const watcher of watchers) watcher();
}

addEventListener("storage", changed);
addEventListener("pageshow", changed);

// Entries

export const entries = () => under(ENTRY).map(([, entry]) => entry).sort((a, b) => a.made - b.made);
const put = (entry) => save(ENTRY + entry.id, entry);
const drop = (entry) => save(ENTRY + entry.id, null);

export const waiting = () => entries().filter(({ refusal }) => !refusal);
export const needingALook = () => entries().filter(({ refusal }) => refusal);

/** The save of a round that an entry amounts to. An Undo or a Redo says that in its `shows`. */
export const effectOf = (entry) => entry.shows ?? entry;

/** Nothing can be sent to a table that the server refused to start. */
export function sendable() {
  const held = needingALook().filter(({ starts }) => starts).map(({ pad }) => pad);
  return waiting().filter(({ pad }) => !held.includes(pad));
}

/** A move has `next`, the number of the move after it. The new entry takes the place of `settled`. */
export function add(entry, settled) {
  const id = store(entry, settled);
  changed();
  return id;
}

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

/** For one that starts a table, `pad` is where the server has put that. */
export function accepted(entry, pad) {
  if (entry.starts) {
    save(ARRIVED, [[entry.pad, pad], ...(load(ARRIVED) ?? [])].slice(0, MOST_ARRIVED));
    followArrivals();
  }
  if (load(ENTRY + entry.id)) entry.followers?.forEach(put);
  drop(entry);
  changed();
}

export function refused({ id }, refusal) {
  const entry = load(ENTRY + id);
  if (!entry) return; // Another tab had the answer first, and it was settled there.
  const later = waiting().filter(({ made }) => made > entry.made);
  const correction = hasRows(entry.body) && later.find(({ action }) => action === entry.action);
  if (correction) {
    // It may have mended what was refused, and if not, one notice must show both.
    const body = joined(entry.body, correction.body);
    if (hasRows(body)) put({ ...correction, body });
    else drop(correction); // It was the Undo of the refused one.
    drop(entry);
  } else {
    // Moves that were numbered to follow it would land in the wrong place.
    const behind = later.filter(({ next, action }) => entry.next && next && runOf(action) === runOf(entry.action));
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

export const arrivedAt = (pad) => load(ARRIVED)?.find(([ours]) => ours === pad)?.[1];

/** Addresses what was tapped in them to their tables. Another tab may have added more since. */
export function followArrivals() {
  for (const [ours, pad] of load(ARRIVED) ?? []) {
    for (const entry of entries()) {
      const body = entry.body.replace(`after=${ours.split("/")[2]}`, `after=${pad.split("/")[2]}`);
      if (entry.pad === ours && !entry.starts) put({ ...entry, pad, action: entry.action.replace(ours, pad) });
      else if (entry.starts && body !== entry.body) put({ ...entry, body });
    }
    for (const [action, draft] of under(DRAFT + ours)) {
      save(DRAFT + pad + action, draft);
      save(DRAFT + ours + action, null);
    }
  }
}

export const holdsTapsFor = (pad) =>
  under(DRAFT + pad).length > 0 || entries().some((entry) => entry.pad === pad && hasRows(entry.body));

export function discardGame(pad) {
  entries().filter((entry) => entry.pad === pad).forEach(drop);
  for (const [action] of under(DRAFT + pad)) save(DRAFT + pad + action, null);
  changed();
}

// Drafts

export const drafts = () => Object.fromEntries(under(DRAFT));

/** `about` names the draft on other pages. With no rows, it is discarded. */
export function keepDraft(action, rows, about = {}) {
  const draft = { ...load(DRAFT + action), ...about, rows };
  save(DRAFT + action, Object.keys(rows).length > 0 ? draft : null);
  changed();
}

export function saveDraft(entry, settled) {
  const id = store(entry, settled);
  keepDraft(entry.action, {});
  return id;
}

/** Taps made over one's own entry must not clash with it, nor count on it once it is refused. */
function rebase({ action, body }, seen) {
  const draft = load(DRAFT + action);
  if (!draft) return;
  for (const [name, row] of Object.entries(rowsOf(body))) {
    if (draft.rows[name]) draft.rows[name].was = seen(row);
  }
  save(DRAFT + action, draft);
}
