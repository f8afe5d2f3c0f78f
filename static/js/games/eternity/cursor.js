// Which round takes the keypad, and which box takes the next number.

import { hasProblem } from "../../phone/tray.js";
import { FIELDS, isFull } from "./columns.js";
import { faultOf } from "./faults.js";
import { boardOf } from "./trump.js";
import { isMidEntry, opened, turnTo, view } from "./view.js";

const TREES = FIELDS.indexOf("trees");

let seated;

/** A problem waits until the player has saved or closed what they are entering. */
export const showsProblem = () => hasProblem() && !view.busy && !opened();

/** This phone's own seat is saved, and others are missing. */
export const isWaiting = ({ own }, { seats, written }) =>
  own !== undefined && !written && isFull(seats[own].kept) && !seats.some(({ unsaved }) => unsaved);

/** Settles the view's round and cursor, after any change to the table or the model. */
export function placeCursor(saved, game) {
  // After a change of order it starts afresh, unless its owner is in the middle of a round.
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

function roundToEnter(saved, game) {
  if (game.columns[opened() - 1]?.writable) return opened();
  const current = game.columns[view.round - 1];
  if (current && (current.hasDraft || isMidEntry())) return current.number;
  if (game.open) return !boardOf(saved, game.open).following && game.open;
  // The winner is not shown while a correction is neither saved nor discarded.
  return game.columns.find(({ counts, changing }) => counts && changing)?.number;
}

/** It never starts on a seat that somebody else has saved. */
function startingBox(saved, column) {
  const { seats, problem } = column;
  if (isWaiting(saved, column)) return null;
  const blank = firstBlank(saved, column);
  if (blank) return blank;
  const { seat } = faultOf(saved, seats.map(({ shown }) => shown)) ?? {};
  if (seats[seat]?.unsaved) return { seat, field: TREES };
  return problem && !column.hasDraft && saved.own !== undefined ? { seat: saved.own, field: 0 } : null;
}

/** Another phone has saved the seat that the cursor had only moved on to. */
function isOvertaken({ seats, written }) {
  const row = seats[view.cursor?.seat];
  return row && !written && isFull(row.kept) && !row.unsaved && view.cursor.seat !== view.aimed?.seat && !isMidEntry();
}

const boxesOf = (seats) => seats.flatMap((seat) => FIELDS.map((_, field) => ({ seat, field })));
const isSame = (box) => (other) => other.seat === box?.seat && other.field === box.field;

/** A scored round is corrected from the top. Any other is entered from one's own seat, round the table. */
function boxesInTurn({ order, own }, { recorded }) {
  const first = recorded ? 0 : Math.max(order.indexOf(own), 0);
  return boxesOf([...order.slice(first), ...order.slice(0, first)]);
}

export const firstBlank = (saved, column, except) =>
  boxesInTurn(saved, column).find((box) => !column.seats[box.seat].shown[FIELDS[box.field]] && !isSame(except)(box)) ?? null;

/** Where the cursor goes once this box is filled. It skips saved seats, and stops after the last box. */
export function boxAfter(saved, column, box) {
  const boxes = boxesInTurn(saved, column);
  const isFree = ({ seat }) => column.recorded || seat === box.seat || !isFull(column.seats[seat].kept);
  return boxes.slice(boxes.findIndex(isSame(box)) + 1).find(isFree) ?? firstBlank(saved, column, box);
}

/** The nearest box before this one that holds an unsaved number, else the last such box. */
export function tappedBefore(saved, column, box) {
  const boxes = boxesInTurn(saved, column);
  const isTapped = ({ seat, field }) => column.seats[seat].layers[FIELDS[field]] === "draft" && column.seats[seat].shown[FIELDS[field]];
  return boxes.slice(0, box ? boxes.findIndex(isSame(box)) : undefined).findLast(isTapped) ?? boxes.findLast(isTapped);
}

/** For the arrow keys: the next box on the sheet, or with a step of -1, the one before. */
export function beside({ order }, box, step) {
  const boxes = boxesOf(order);
  return boxes.at((boxes.findIndex(isSame(box)) + step) % boxes.length);
}
