// Draws Eternity's screen from the page's data, the phone's model and the view.
//
// The sheet always keeps its space. The panel under it is in one of four states:
//
//   entering   the keypad, and whose number is next
//   waiting    this phone's seat is saved and others are missing, so there is no cursor
//   scored     the keypad for the next round, under what the last one gave
//   problem    one refused entry and its choices, in place of the keypad

import { byId, fill, listed, main, write } from "../../phone/page.js";
import { isWaiting, showsProblem } from "./cursor.js";
import { drawActions, drawKeypad } from "./panel.js";
import { drawPrompt, justScored } from "./prompt.js";
import { scoringOf } from "./scores.js";
import { boxAt, drawSheet, reveal } from "./sheet.js";
import { boardOf, drawTrump } from "./trump.js";
import { drawUndo } from "./undo.js";
import { opened, view } from "./view.js";

let revealed;

/** Returns the panel's state: "problem", "waiting", "scored" or "entering". */
function stateOf(saved, game, column) {
  if (showsProblem()) return "problem";
  if (column && !view.busy && isWaiting(saved, column)) return "waiting";
  return justScored(saved, game, column) ? "scored" : "entering";
}

/**
 * Returns the screen's layout: "keys" with the keypad, "follow" while following the tricks, "ended" for a game that is
 * over but not yet sent, or else "still".
 */
function modeOf(saved, game, column, state) {
  if (column) return "keys";
  if (saved.editable && game.open && boardOf(saved, game.open).following) return "follow";
  if (state === "problem" && byId("screen").matches(".fills")) return "keys";
  return !game.open && game.columns.some(({ unsent }) => unsent) ? "ended" : "still";
}

export function draw(saved, game) {
  const column = game.columns[view.round - 1];
  const inABox = document.activeElement.matches("#sheet input");
  const state = stateOf(saved, game, column);
  const mode = modeOf(saved, game, column, state);
  Object.assign(byId("screen").dataset, { state, mode, keys: view.keys });
  byId("screen").classList.toggle("busy", view.busy || Boolean(opened()));

  drawSheet(saved, game, view);
  drawPrompt(saved, game, column, state);
  drawTrump(saved, saved.opened ? saved.on_show : game.open);
  drawHeading(saved, saved.abandoned ? undefined : (view.round ?? game.open));
  if (column) drawKeypad(column);
  if (saved.editable) drawActions(saved, game, column, state);
  if (saved.editable) drawUndo(saved, game);
  if (mode === "ended") drawWinners(saved, game);

  if (inABox && view.cursor) boxAt(view.cursor).focus({ preventScroll: true });
  const place = JSON.stringify([view.round, view.cursor, game.open, state, byId("sheet").clientHeight]);
  if (place !== revealed) reveal((state === "problem" && main.querySelector("td.faulty")) || main.querySelector("th.open"));
  revealed = place;
}

function drawHeading(saved, round) {
  const about = round && [scoringOf(saved, round).aim, saved.rounds[round - 1]?.dealer];
  write(main.querySelector("h1"), round ? fill(saved.words.label, { round }) : saved.caption);
  write(main.querySelector(".title p"), [saved.table, ...(about || [saved.day])].filter(Boolean).join(" · "));
}

function drawWinners({ names, words }, { winners }) {
  const name = listed(winners.map((seat) => names[seat]));
  write(byId("likely-winner"), fill(winners.length > 1 ? words.share : words.wins, { name }));
}
