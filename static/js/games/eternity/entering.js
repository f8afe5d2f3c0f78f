// What a tap on the keypad does to a round's draft, and saving that draft.

import * as model from "../../phone/model.js";
import { byId, fill, main } from "../../phone/page.js";
import { fieldsOf, rowsOf, valueOf, withRows } from "../../phone/rows.js";
import { send } from "../../phone/sender.js";
import { FIELDS, isBlank, isFull } from "./columns.js";
import { faultOf, playersFault } from "./faults.js";

/** Sets one box in the round's draft. Without a value, the box goes back to what is beneath the draft. */
export function setBox(saved, column, row, field, value) {
  // The draft stores the whole row as it was seen, so that somebody else's change cannot alter half of it.
  const seen = Object.entries(row.shown).filter(([name, count]) => count || row.beneath[name]);
  const wasErased = FIELDS.some((name) => row.beneath[name] && !row.shown[name]);
  const picks = { ...Object.fromEntries(seen), [field]: value ?? (wasErased ? "" : row.beneath[field]) };
  if (value === undefined && !row.beneath[field]) delete picks[field];
  storeRow(saved, column, row, picks);
}

/** Blanks both boxes of a seat. Like any tap, that is a draft until it is saved. */
export const erase = (saved, column, row) => storeRow(saved, column, row, Object.fromEntries(FIELDS.map((field) => [field, ""])));

/** Stores these values as one row of the round's draft. */
function storeRow(saved, column, row, picks) {
  const shown = column.seats.map((seat) => (seat === row ? { ...row.beneath, ...picks } : seat.shown));
  const rows = differing(column, { ...column.draft, [row.name]: { ...picks, was: row.was } });
  model.storeDraft(column.action, rows, { ...describeRound(saved, column, shown), lineup: lineupOf(column) });
}

/** Returns who sat where at the draft's first tap, so that no number can end up on another player's row. */
const lineupOf = ({ action }) => model.drafts()[action]?.lineup ?? main.dataset.lineup;

/** Returns the rows of a draft that differ from the values beneath them. */
function differing(column, rows) {
  const news = [...column.seats, column.last].filter(({ name, beneath }) =>
    Object.entries(fieldsOf(rows[name] ?? {})).some(([field, value]) => value !== beneath[field]),
  );
  return Object.fromEntries(news.map(({ name }) => [name, rows[name]]));
}

/** Drops the round's draft rows and refused entries whose values the table now holds anyway. */
export function dropAlreadySaved(column) {
  const rows = differing(column, column.draft);
  if (Object.keys(rows).length < Object.keys(column.draft).length) model.storeDraft(column.action, rows);
  for (const entry of model.refusedEntries().filter(({ action }) => action === column.action)) {
    const mine = Object.entries(rowsOf(entry.body));
    const agrees = ([name, row]) => valueOf(row) === column.round.rows[name];
    if (mine.length > 0 && mine.every(agrees)) model.accepted(entry);
  }
}

/** Returns the label, values and game by which notices describe a round's draft or entry. */
export function describeRound({ names, words }, { number }, tallies) {
  const said = tallies.map(({ tricks, trees }, seat) => (tricks || trees) && `${names[seat]} ${tricks || "–"}/${trees || "–"}`);
  return { label: fill(words.label, { round: number }), values: said.filter(Boolean).join(" · "), game: main.dataset.game };
}

/**
 * Returns the fault that stops the round's draft from being saved, if any, with the `field` to correct if it names a
 * seat.
 */
export function objectionTo(saved, { seats, last, recorded }) {
  const { names, words } = saved;
  if (!seats.some(({ unsaved }) => unsaved)) return last.unsaved ? undefined : { text: words.nothing };
  const seat = seats.findIndex(({ unsaved, shown }) => unsaved && !isFull(shown) && !isBlank(shown));
  if (seat >= 0) {
    const field = FIELDS.findIndex((name) => !seats[seat].shown[name]);
    return { text: fill(words.missing[FIELDS[field]], { name: names[seat] }), seat, field };
  }
  // Seats that are saved one by one are accepted even if they do not add up. A whole round must add up.
  const shown = seats.map((row) => row.shown);
  const whole = shown.every(isFull) && (recorded || seats.every(({ unsaved }) => unsaved));
  const fault = whole ? faultOf(saved, shown) : seats.map((row, at) => row.unsaved && playersFault(saved, row.shown, at)).find(Boolean);
  if (!fault || fault.seat !== undefined) return fault && { ...fault, field: FIELDS.indexOf("trees") };
  // No one seat is at fault, so each player's cursor goes to their own count.
  return { ...fault, seat: saved.own, field: FIELDS.indexOf(fault.excusable ? "trees" : "tricks") };
}

/** Turns the round's draft into an entry, and sends it. */
export function save(saved, column, anyway) {
  const rows = [...column.seats, column.last].map(({ name, unsaved, was, shown }) => [name, unsaved ? { was, ...shown } : { was: "" }]);
  const body = bodyOf(Object.fromEntries(rows), { lineup: lineupOf(column), ...(anyway && { anyway: "y" }) });
  const entry = { action: column.action, body, ...describeRound(saved, column, column.seats.map(({ shown }) => shown)) };
  // If the players have changed, its notice must name them as they were.
  if (lineupOf(column) !== main.dataset.lineup) entry.values = model.drafts()[column.action].values;
  send(model.saveDraft(entry, column.refused));
}

/** Returns the body of a round's form, with these rows, these other fields and the CSRF token. */
export const bodyOf = (rows, fields) => withRows({ csrf_token: byId("round").elements.csrf_token?.value ?? "", ...fields }, rows);
