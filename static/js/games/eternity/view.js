// Where this phone is looking: which round is open, where the cursor is, and what the keypad shows.
// None of it is a value, so none of it is stored. A correction is in the address, for Back.

import { byId } from "../../phone/page.js";
import { FIELDS } from "./columns.js";
import { boardOf } from "./trump.js";

// If the table moves on between a player's two taps, the second still belongs to the same round.
const MID_ENTRY = 4_000;

export const view = { cursor: null, aimed: null, keys: "", explained: null, objection: null };

let heldUntil = 0;
let seated;

export const opened = () => Number(location.hash.match(/^#round-(\d{1,4})$/)?.[1]) || undefined;

export function open(round) {
  history[opened() ? "replaceState" : "pushState"](null, "", `#round-${round}`);
}

export function close() {
  if (opened()) history.replaceState(null, "", location.pathname + location.search);
  heldUntil = 0;
  Object.assign(view, { cursor: null, keys: "", explained: null, objection: null });
}

export function hold(thenRedraw) {
  heldUntil = Date.now() + MID_ENTRY;
  setTimeout(thenRedraw, MID_ENTRY + 1);
}

/** Settles which round takes the keypad, and leaves the cursor alone while that is the same. */
export function placeCursor(saved, game) {
  const seating = String(saved.order);
  // After a change of order it starts afresh, unless its owner is in the middle of a round.
  const busy = game.columns[view.cursor?.round - 1]?.touched && saved.order.includes(view.cursor.seat);
  if (seating !== seated) Object.assign(view, { cursor: busy ? view.cursor : null, explained: null });
  seated = seating;
  const column = saved.editable && game.columns[roundToEnter(saved, game) - 1];
  if (!column) {
    if (view.cursor) Object.assign(view, { cursor: null, explained: null, objection: null });
  } else if (column.number !== view.cursor?.round) {
    Object.assign(view, { cursor: firstBlank(saved, column), keys: "", explained: null, objection: null });
  }
}

function roundToEnter(saved, game) {
  if (game.columns[opened() - 1]?.writable) return opened();
  const current = game.columns[view.cursor?.round - 1];
  if (current && (Object.keys(current.draft).length > 0 || Date.now() < heldUntil)) return current.number;
  return game.open && !boardOf(saved, game.open).following && game.open;
}

function firstBlank({ order }, { number, seats }) {
  const boxes = [{ round: number, seat: Number(byId("own-seat")?.dataset.seat ?? order[0]), field: 0 }];
  while (boxes.length < seats.length * FIELDS.length) boxes.push(beside(boxes.at(-1), 1, order));
  return boxes.find(({ seat, field }) => !seats[seat].shown[FIELDS[field]]) ?? boxes[0];
}

/** The box after it, or with a step of -1, the one before. */
export function beside({ round, seat, field }, step, order) {
  const boxes = order.length * FIELDS.length;
  const index = (order.indexOf(seat) * FIELDS.length + field + step + boxes) % boxes;
  return { round, seat: order[Math.floor(index / FIELDS.length)], field: index % FIELDS.length };
}
