// Builds a column for each round, from four layers: the saved values, then waiting entries, refused entries and the
// draft, each over the one before.

import * as model from "../../phone/model.js";
import { byId } from "../../phone/page.js";
import { fieldsOf, rowsOf } from "../../phone/rows.js";

export const FIELDS = ["tricks", "trees"];
export const LAST_TRICK = "last_trick";

const NOTHING = { waiting: [], looks: [], drafts: {} };

/** Returns the name of a seat's row in a round's form. */
export const rowOf = (seat) => `seats-${seat}`;
/** Returns the URL to which a round is posted, which also identifies its draft and entries. */
export const actionOf = (saved, number) => `${saved.pad}/rounds/${number}`;
export const isFull = (tally) => FIELDS.every((field) => tally[field]);
export const isBlank = (tally) => FIELDS.every((field) => !tally[field]);

/**
 * Returns the data that the server put in the page, with this phone's `own` seat if it has one. Rounds that a long pad
 * leaves out are `hidden`, and count as scored.
 */
export function readSaved() {
  const own = byId("own-seat") ? Number(byId("own-seat").dataset.seat) : undefined;
  const saved = { ...JSON.parse(byId("look-up").textContent), ...JSON.parse(byId("saved").textContent), own };
  const length = Math.max(0, ...Object.keys(saved.rounds));
  const round = (index) => {
    const facts = saved.rounds[index + 1] ?? { hidden: true, points: [] };
    return facts.hidden ? { rows: {}, written: true, ...facts } : facts;
  };
  return { ...saved, rounds: Array.from({ length }, (_, index) => round(index)) };
}

/** Returns a column for each round, from 1 to the last that holds anything, and at least `many` of them. */
export function columnsOf(saved, many) {
  const held = { waiting: model.waiting().map(model.effectOf), looks: model.refusedEntries(), drafts: model.drafts() };
  const actions = [...held.waiting, ...held.looks].map(({ action }) => action).concat(Object.keys(held.drafts));
  const numbers = actions.map((action) => Number(action.split(actionOf(saved, ""))[1]) || 0);
  const length = Math.max(many, saved.rounds.length, ...numbers);
  return Array.from({ length }, (_, index) => column(saved, index + 1, saved.rounds[index]?.hidden ? NOTHING : held));
}

/** Builds one round's column from its saved rows and the entries and draft that the phone holds for it. */
function column(saved, number, { waiting, looks, drafts }) {
  const action = actionOf(saved, number);
  const round = saved.rounds[number - 1] ?? { rows: {} };
  const sent = waiting.filter((entry) => entry.action === action);
  const problems = looks.filter((entry) => entry.action === action);
  // A conflict shows both values in its notice, so the sheet shows the saved ones.
  const refused = problems.filter(({ refusal }) => !refusal.clash);
  const rowsIn = (entries) => Object.assign({}, ...entries.map(({ body }) => rowsOf(body)));
  const layers = { unsent: rowsIn(sent), refused: rowsIn(refused), draft: drafts[action]?.rows ?? {} };
  const seats = saved.names.map((_, seat) => row(rowOf(seat), FIELDS, round, layers));
  return {
    number,
    action,
    round,
    refused,
    draft: layers.draft,
    hasDraft: Object.keys(layers.draft).length > 0,
    unsent: sent.length > 0,
    anyway: new URLSearchParams(sent.at(-1)?.body).has("anyway") || (round.anyway && seats.every(({ confirmed }) => confirmed)),
    faulty: [...Object.keys(rowsIn(problems)), ...(round.disputed ?? []).map(rowOf)],
    touched: Object.values(layers).some((rows) => Object.keys(rows).length > 0),
    seats,
    last: row(LAST_TRICK, ["seat"], round, layers),
  };
}

/**
 * Builds one row of a column. `kept` is what the table will hold once the waiting entries are accepted, `beneath` adds
 * the refused entries to that, and `shown` adds the draft as well.
 */
function row(name, fields, round, { unsent, refused, draft }) {
  const values = (round.rows[name] ?? "").split(",");
  const saved = Object.fromEntries(fields.map((field, index) => [field, values[index] ?? ""]));
  const [sent, turnedDown, tapped] = [unsent, refused, draft].map((rows) => fieldsOf(rows[name] ?? {}));
  const kept = { ...saved, ...sent };
  const beneath = { ...kept, ...turnedDown };
  const now = Object.values(kept).filter(Boolean).join(",");
  const layerOf = (field) =>
    field in tapped && tapped[field] !== beneath[field] ? "draft"
    : field in turnedDown ? "refused"
    : kept[field] !== saved[field] ? "unsent"
    : "";
  const was = refused[name]?.was ?? draft[name]?.was ?? now;
  return {
    name,
    kept,
    was,
    beneath,
    shown: { ...beneath, ...tapped },
    layers: Object.fromEntries(fields.map((field) => [field, layerOf(field)])),
    confirmed: fields.every((field) => kept[field] === saved[field]),
    unsaved: name in draft || name in refused,
    overtaken: name in draft && was !== now,
  };
}
