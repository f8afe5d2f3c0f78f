// The lines above the keypad, which say where the round stands.

import { morphChildren } from "../../phone/morph.js";
import { byId, fill, listed, write } from "../../phone/page.js";
import { isOffline } from "../../phone/status.js";
import { FIELDS, isBlank, isFull } from "./columns.js";
import { explain, plotsOf, report, short } from "./explaining.js";
import { tricksIn } from "./faults.js";
import { isOffering } from "./undo.js";
import { view } from "./view.js";

/** `column` is the round that has its boxes on show, if any. */
export function drawPrompt(saved, game, column, state) {
  const { words } = saved;
  const counted = column && tricksIn(column.seats.map(({ shown }) => shown));
  write(byId("next"), column && state !== "waiting" ? nextStep(saved, column) : "");
  write(byId("count"), column ? fill(words.count, { counted }) : "");
  byId("count").classList.toggle("complete", counted === saved.tricks);

  const objection = state !== "problem" && objectionOnShow(saved, game, column);
  write(byId("objection"), objection ? fill(words.labelled, { what: fill(words.label, objection), value: objection.text }) : "");
  if (objection) byId("objection").setAttribute("role", "alert");
  else byId("objection").removeAttribute("role");

  const { text = "", tally } = (!objection && news(saved, game, column, state)) || {};
  write(byId("why"), text);
  morphChildren(byId("picture"), tally ? plotsOf(tally) : []);
}

/** Why the last tap was not taken, or else what is wrong with the round as it is saved. */
export function objectionOnShow(saved, game, column = saved.editable ? undefined : game.columns[game.open - 1]) {
  const stillWrong = column?.problem && !column.hasDraft;
  return view.objection ?? (stillWrong && { ...column.problem, round: column.number });
}

function nextStep({ names, words }, column) {
  if (view.cursor) return fill(words.whose[FIELDS[view.cursor.field]], { name: short(names[view.cursor.seat]) });
  return column.changing ? words.ready : words.tap_a_box;
}

/** The round that has just become whole, for as long as this phone has not begun on the next. */
export function justScored({ own, abandoned }, game, column) {
  const latest = game.columns[game.open ? game.open - 2 : game.last - 1];
  // A phone with no seat is told who is missing instead, as soon as anybody has saved one.
  const hasEntries = column && (column.hasDraft || (own === undefined ? column.begun : column.written));
  const movedOn = column && (view.busy || hasEntries || column.number !== game.open);
  return !movedOn && !abandoned && latest?.recorded && !latest.round.hidden && latest;
}

function news(saved, game, column, state) {
  const said = (text) => text && { text };
  const scored = justScored(saved, game, column);
  return (
    said(overtaken(saved, column) || erased(saved, column)) ||
    (view.explained && explain(saved, game, view.explained)) ||
    said(stray(saved, game, column) || waitingFor(saved, column, state)) ||
    (scored && report(saved, game, scored)) ||
    said(hint(saved, game, column))
  );
}

function overtaken({ names, words }, column) {
  const seat = column?.seats.findIndex((row) => row.overtaken && row.kept.tricks);
  return seat >= 0 && fill(words.overtaken, { name: names[seat], ...column.seats[seat].kept });
}

function erased({ names, words }, column) {
  const row = column?.seats[view.cursor?.seat];
  return row?.unsaved && isBlank(row.shown) && fill(words.erased, { name: names[view.cursor.seat] });
}

function stray({ words }, game, column) {
  const other = game.columns.find((each) => each !== column && each.hasDraft);
  return other && fill(words.stray, { round: other.number });
}

function waitingFor({ names, order, own, words }, column, state) {
  // A phone with no seat of its own keeps its cursor, since it may be entering for everybody.
  const keepsScore = own === undefined && column?.begun && !column.written && !column.hasDraft && !view.busy;
  if (state !== "waiting" && !keepsScore) return undefined;
  const missing = order.filter((seat) => !isFull(column.seats[seat].kept)).map((seat) => short(names[seat]));
  const sentence = keepsScore && !isOffering() ? "missing_seats" : column.unsent && isOffline() ? "waiting_unsent" : "waiting";
  return fill(words[sentence], { name: listed(missing) });
}

function hint({ words }, game, column) {
  if (!column) return game.columns[0].written && words.tap_a_score;
  return FIELDS[view.cursor?.field] === "trees" ? words.all_trees : column.round.who_deals;
}
