// The lines above the keypad, which say where the round stands.

import { morphChildren } from "../../phone/morph.js";
import { byId, fill, listed, write } from "../../phone/page.js";
import { isOffline } from "../../phone/status.js";
import { FIELDS, isBlank, isFull } from "./columns.js";
import { explain, plotsOf, report, shortName } from "./explaining.js";
import { tricksIn } from "./faults.js";
import { isOffering } from "./undo.js";
import { view } from "./view.js";

/** Draws the lines above the keypad. `column` is the round being entered, if any. */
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

  const { text = "", tally } = (!objection && mainMessage(saved, game, column, state)) || {};
  write(byId("why"), text);
  morphChildren(byId("picture"), tally ? plotsOf(tally) : []);
}

/** Returns why the last tap was rejected, or else what is wrong with the round as it is saved. */
export function objectionOnShow(saved, game, column = saved.editable ? undefined : game.columns[game.open - 1]) {
  const stillWrong = column?.problem && !column.hasDraft;
  return view.objection ?? (stillWrong && { ...column.problem, round: column.number });
}

/** Returns the instruction for what to enter or tap next. */
function nextStep({ names, words }, column) {
  if (view.cursor) return fill(words.whose[FIELDS[view.cursor.field]], { name: shortName(names[view.cursor.seat]) });
  return column.changing ? words.ready : words.tap_a_box;
}

/** Returns the round that has just been completed, as long as this phone has not begun the next. */
export function justScored({ own, abandoned }, game, column) {
  const latest = game.columns[game.open ? game.open - 2 : game.last - 1];
  // A phone with no seat is told who is missing instead, as soon as anybody has saved a seat.
  const hasEntries = column && (column.hasDraft || (own === undefined ? column.begun : column.written));
  const movedOn = column && (view.busy || hasEntries || column.number !== game.open);
  return !movedOn && !abandoned && latest?.recorded && !latest.round.hidden && latest;
}

/** Returns the most important message for the prompt, as { text } with any `tally` to picture. */
function mainMessage(saved, game, column, state) {
  const said = (text) => text && { text };
  const scored = justScored(saved, game, column);
  return (
    said(overtaken(saved, column) || erased(saved, column)) ||
    (view.explained && explain(saved, game, view.explained)) ||
    said(otherDraft(saved, game, column) || waitingFor(saved, column, state)) ||
    (scored && report(saved, game, scored)) ||
    said(hint(saved, game, column))
  );
}

/** Returns a warning if somebody else has saved a seat since this phone began its draft of it. */
function overtaken({ names, words }, column) {
  const seat = column?.seats.findIndex((row) => row.overtaken && row.kept.tricks);
  return seat >= 0 && fill(words.overtaken, { name: names[seat], ...column.seats[seat].kept });
}

/** Returns a message if the draft blanks the cursor's seat. */
function erased({ names, words }, column) {
  const row = column?.seats[view.cursor?.seat];
  return row?.unsaved && isBlank(row.shown) && fill(words.erased, { name: names[view.cursor.seat] });
}

/** Returns a reminder if another round has an unsaved draft. */
function otherDraft({ words }, game, column) {
  const other = game.columns.find((each) => each !== column && each.hasDraft);
  return other && fill(words.stray, { round: other.number });
}

/** Returns a message that names the players whose seats are still missing, if this phone is waiting for them. */
function waitingFor({ names, order, own, words }, column, state) {
  // A phone with no seat of its own keeps its cursor, since it may be entering for everybody.
  const keepsScore = own === undefined && column?.begun && !column.written && !column.hasDraft && !view.busy;
  if (state !== "waiting" && !keepsScore) return undefined;
  const missing = order.filter((seat) => !isFull(column.seats[seat].kept)).map((seat) => shortName(names[seat]));
  const sentence = keepsScore && !isOffering() ? "missing_seats" : column.unsent && isOffline() ? "waiting_unsent" : "waiting";
  return fill(words[sentence], { name: listed(missing) });
}

function hint({ words }, game, column) {
  if (!column) return game.columns[0].written && words.tap_a_score;
  return FIELDS[view.cursor?.field] === "trees" ? words.all_trees : column.round.who_deals;
}
