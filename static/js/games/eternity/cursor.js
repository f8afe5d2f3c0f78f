// Decides which round the keypad enters, and which box takes the next number.

import { hasProblem } from "../../phone/tray.js";
import { FIELDS, isFull } from "./columns.js";
import { faultOf } from "./faults.js";
import { boardOf } from "./trump.js";
import { isMidEntry, opened, turnTo, view } from "./view.js";

const TREES = FIELDS.indexOf("trees");

let seated;

/** Returns whether to show a problem now. It waits until the player has saved or closed what they are entering. */
export const showsProblem = () => hasProblem() && !view.busy && !opened();

/** Returns whether this phone's own seat is saved while other seats of the round are missing. */
export const isWaiting = ({ own }, { seats, written }) =>
  own !== undefined && !written && isFull(seats[own].kept) && !seats.some(({ unsaved }) => unsaved);

/** Updates the view's round and cursor, after any change to the table or the model. */
export function placeCursor(saved, game) {
  // After a change of playing order the view is reset, unless the player is in the middle of a round.
  const midRound = game.columns[view.round - 1]?.touched && saved.order.includes(view.cursor?.seat ?? 0);
  if (String(saved.order) !== seated && !midRound) turnTo(null);
  seated = String(saved.order);

  const round = (saved.editable && !showsProblem() && roundToEnter(saved, game)) || null;
  if (round !== view.round) turnTo(round);
  if (!round) return;
  const column = game.columns[round - 1];
  if (!view.busy) view.cursor = startingBox(saved, column);
  else if (isOvertaken(column)) view.cursor = firstBlank(saved, column);
}

/** Returns the number of the round that the keypad should enter, or a falsy value if there is none. */
function roundToEnter(saved, game) {
  if (game.columns[opened() - 1]?.writable) return opened();
  const current = game.columns[view.round - 1];
  if (current && (current.hasDraft || isMidEntry())) return current.number;
  if (game.open) return !boardOf(saved, game.open).following && game.open;
  // The winner is not shown while a correction is neither saved nor discarded.
  return game.columns.find(({ counts, changing }) => counts && changing)?.number;
}

/** Returns the box where the cursor starts, or null. It is never on a seat that somebody else has saved. */
function startingBox(saved, column) {
  const { seats, problem } = column;
  if (isWaiting(saved, column)) return null;
  const blank = firstBlank(saved, column);
  if (blank) return blank;
  const { seat } = faultOf(saved, seats.map(({ shown }) => shown)) ?? {};
  if (seats[seat]?.unsaved) return { seat, field: TREES };
  return problem && !column.hasDraft && saved.own !== undefined ? { seat: saved.own, field: 0 } : null;
}

/** Returns whether another phone has saved the seat that the cursor moved to automatically. */
function isOvertaken({ seats, written }) {
  const row = seats[view.cursor?.seat];
  return row && !written && isFull(row.kept) && !row.unsaved && view.cursor.seat !== view.aimed?.seat && !isMidEntry();
}

const boxesOf = (seats) => seats.flatMap((seat) => FIELDS.map((_, field) => ({ seat, field })));
const isSame = (box) => (other) => other.seat === box?.seat && other.field === box.field;

/**
 * Returns a round's boxes in the order of entry: from the top if it is scored, else from this phone's own seat round
 * the table.
 */
function boxesInTurn({ order, own }, { recorded }) {
  const first = recorded ? 0 : Math.max(order.indexOf(own), 0);
  return boxesOf([...order.slice(first), ...order.slice(0, first)]);
}

/** Returns the round's first empty box other than `except`, or null. */
export const firstBlank = (saved, column, except) =>
  boxesInTurn(saved, column).find((box) => !column.seats[box.seat].shown[FIELDS[box.field]] && !isSame(except)(box)) ?? null;

/**
 * Returns where the cursor goes once this box is filled. It skips saved seats, and after the last box goes to the first
 * blank one, if any.
 */
export function boxAfter(saved, column, box) {
  const boxes = boxesInTurn(saved, column);
  const isFree = ({ seat }) => column.recorded || seat === box.seat || !isFull(column.seats[seat].kept);
  return boxes.slice(boxes.findIndex(isSame(box)) + 1).find(isFree) ?? firstBlank(saved, column, box);
}

/** Returns the nearest box before this one that holds an unsaved number, or else the last such box. */
export function tappedBefore(saved, column, box) {
  const boxes = boxesInTurn(saved, column);
  const isTapped = ({ seat, field }) => column.seats[seat].layers[FIELDS[field]] === "draft" && column.seats[seat].shown[FIELDS[field]];
  return boxes.slice(0, box ? boxes.findIndex(isSame(box)) : undefined).findLast(isTapped) ?? boxes.findLast(isTapped);
}

/** Returns the next box on the sheet, or the previous one if `step` is -1. The arrow keys use this. */
export function beside({ order }, box, step) {
  const boxes = boxesOf(order);
  return boxes.at((boxes.findIndex(isSame(box)) + step) % boxes.length);
}
