// Eternity's pad: turns taps and keys into changes to the model or the view, and redraws.

import * as model from "../phone/model.js";
import { byId, fill, main } from "../phone/page.js";
import { updates } from "../phone/screen.js";
import { FIELDS, isBlank, readSaved } from "./eternity/columns.js";
import { beside, boxAfter, firstBlank, placeCursor, tappedBefore } from "./eternity/cursor.js";
import { draw } from "./eternity/draw.js";
import { dropAlreadySaved, erase, objectionTo, setBox, save } from "./eternity/entering.js";
import { stopAskingForSeat } from "./eternity/panel.js";
import { drawRematch, rematchOffline } from "./eternity/rematch.js";
import { gameOf } from "./eternity/scores.js";
import { boxAt, markScrollEdges } from "./eternity/sheet.js";
import { foldTrump } from "./eternity/trump.js";
import { endOffer, makeOffer, tapUndo } from "./eternity/undo.js";
import { close, holdRound, open, opened, turnTo, view } from "./eternity/view.js";

let saved, game, readAfter;

const column = () => game.columns[view.round - 1];

/** Recomputes the game from the page's data and the model, and redraws the screen. */
function refresh() {
  // Only a page that has just arrived may settle drafts, since this tab's page may be older than another tab's.
  if (readAfter !== updates() || saved.pocket) {
    [saved, readAfter] = [readSaved(), updates()];
    gameOf(saved).columns.forEach(dropAlreadySaved);
  }
  game = gameOf(saved, Math.min(opened() ?? 0, saved.rounds.length + 1));
  placeCursor(saved, game);
  draw(saved, game);
  drawRematch();
}

/** Applies changes to the view, clears any objection, and redraws. */
function updateView(changes) {
  Object.assign(view, { objection: null }, changes);
  model.changed();
}

/** Puts the cursor where the player chose, with any other changes to the view. */
const aim = (cursor, changes) => updateView({ cursor, aimed: cursor, busy: true, ...changes });

/** Shows why a tap was rejected, and moves the cursor to the box at fault if there is one. */
function showObjection({ seat, field, ...fault }) {
  const objection = { ...fault, round: view.round };
  if (seat === undefined) updateView({ objection });
  else aim({ seat, field }, { objection });
}

/** Enters a number in the cursor's box. The cursor then moves on, unless `stays` is set. */
function enter(number, stays = false) {
  const { cursor, round } = view;
  if (!cursor) return showObjection({ text: saved.words.no_cursor });
  const field = FIELDS[cursor.field];
  if (!(Number.isInteger(number) && number >= 0 && number <= saved.most[field])) {
    return showObjection({ text: fill(saved.words.range[field], { name: saved.names[cursor.seat] }) });
  }
  holdRound(model.changed);
  stopAskingForSeat(saved);
  const row = column().seats[cursor.seat];
  const explained = field === "trees" || row.shown.trees ? { round, seat: cursor.seat } : view.explained;
  Object.assign(view, { cursor: stays ? cursor : boxAfter(saved, column(), cursor), busy: true, keys: "", explained, objection: null });
  setBox(saved, column(), row, field, String(number));
}

/** Handles Backspace by taking back the last number tapped. On a saved seat, it blanks both boxes. */
function backspace() {
  const { cursor } = view;
  const row = column().seats[cursor?.seat];
  const pointedAt = row && (view.aimed === cursor || !column().hasDraft);
  Object.assign(view, { busy: true, objection: null, explained: null });
  if (pointedAt && !row.unsaved && !isBlank(row.kept) && !column().round.followed) {
    view.cursor = view.aimed = { seat: cursor.seat, field: 0 };
    return erase(saved, column(), row);
  }
  const field = FIELDS[cursor?.field];
  const box = pointedAt && row.layers[field] === "draft" && row.shown[field] ? cursor : tappedBefore(saved, column(), cursor);
  if (!box) return model.changed();
  view.cursor = { ...box };
  setBox(saved, column(), column().seats[box.seat], FIELDS[box.field]);
}

/** Handles a tap on the sheet: explains that score, and moves the cursor there if it can be edited. */
function tapSheet(event) {
  const cell = event.target.closest("#sheet tbody td");
  if (!cell) return;
  event.preventDefault();
  const [round, seat] = [Number(cell.dataset.round), Number(cell.dataset.seat)];
  const explained = { round, seat };
  if (!(saved.editable && game.columns[round - 1]?.writable)) return updateView({ explained });
  if (round !== view.round) {
    close();
    if (round !== game.open || game.columns[round - 1].round.following) open(round);
    turnTo(round);
  }
  holdRound(model.changed);
  aim({ seat, field: Number(event.target.dataset.field ?? 0) }, { explained, keys: "" });
  if (!event.detail && view.cursor) boxAt(view.cursor).focus();
}

function tapKeypad({ target, detail }) {
  const { number, keys, rubsOut } = target.closest("#keypad button")?.dataset ?? {};
  if (number) enter(Number(number));
  else if (keys) updateView({ keys: keys === view.keys ? "" : keys });
  else if (rubsOut) backspace();
  else if (target.matches("#last-trick input") && detail) setTimeout(updateView, 0, { keys: "" });
}

/** Handles taps on the pad's other controls, such as Discard, the trump toggle and links to a round. */
function tapElsewhere(event) {
  const { target } = event;
  const link = target.closest("[data-opens]");
  if (target.closest("#enter-others")) {
    updateView({ cursor: firstBlank(saved, column()), busy: true, explained: null });
    if (!event.detail) boxAt(view.cursor).focus();
  } else if (target.closest("#fold-trump, #unfold-trump")) foldTrump(Boolean(target.closest("#fold-trump")));
  else if (target.closest("#leave")) {
    if (!saved.opened) event.preventDefault();
    const { action } = column();
    close();
    model.storeDraft(action, {});
  } else if (link && saved.editable && !saved.rounds[link.dataset.opens - 1]?.hidden && !event.defaultPrevented) {
    event.preventDefault();
    open(Number(link.dataset.opens));
    scrollTo(0, 0);
    updateView({});
  }
}

function pressKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!view.round || ctrlKey || metaKey || altKey || target.matches("textarea, input:not(#sheet *)")) return;
  const step = target.matches("#sheet input") && { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (/^\d$/.test(key)) enter(Number(key) + (view.keys === "more" ? 10 : 0));
  else if (key === "+") updateView({ keys: view.keys === "more" ? "" : "more" });
  else if (key === "Backspace") backspace();
  else if (step) aim(beside(saved, placeOf(target), step));
  else if (key === "Enter" && target === document.body) byId("round").requestSubmit();
  else return;
  event.preventDefault();
  if (key !== "Enter") endOffer();
}

/** Takes in a box or last-trick choice that changed without our keys, as by its arrows, pasting or dictation. */
function readBox({ target }) {
  if (target.matches("#last-trick input")) setBox(saved, column(), column().last, "seat", target.value);
  if (!target.matches("#sheet input")) return;
  const [text, cursor] = [target.value, placeOf(target)];
  Object.assign(view, { cursor, aimed: cursor, busy: true });
  if (text) enter(Number(text), true);
  else setBox(saved, column(), column().seats[cursor.seat], FIELDS[cursor.field]);
}

const placeOf = (box) => ({ seat: Number(box.closest("td").dataset.seat), field: Number(box.dataset.field) });

function followFocus({ target }) {
  if (target.matches("#sheet input") && target !== (view.cursor && boxAt(view.cursor))) aim(placeOf(target));
}

/** Saves the round on screen, or shows why it cannot be saved yet. */
function submit(event) {
  if (event.target !== byId("round")) return;
  event.preventDefault();
  const entered = column();
  const anyway = event.submitter === byId("anyway");
  const objection = !anyway && objectionTo(saved, entered);
  const unchanged = objection?.text === saved.words.nothing && (entered.begun || opened());
  if (objection && !unchanged) return showObjection(objection);
  const byKeyboard = document.activeElement.matches(":focus-visible");
  close();
  // After "Record anyway", Undo is not offered, since it would appear under the player's finger.
  if (!unchanged) makeOffer(anyway ? undefined : "undo", entered.action, Boolean(entered.recorded));
  if (unchanged) model.changed();
  else save(saved, entered, anyway);
  if (byKeyboard) (view.cursor ? boxAt(view.cursor) : main.querySelector("#enter-others:not([hidden])") ?? main.querySelector("h1")).focus();
}

main.addEventListener("click", tapSheet);
main.addEventListener("click", tapKeypad);
main.addEventListener("click", tapElsewhere);
main.addEventListener("click", (event) => saved.editable && tapUndo(event, saved, game));
main.addEventListener("click", (event) => rematchOffline(event, saved));
main.addEventListener("input", readBox);
main.addEventListener("focusin", followFocus);
main.addEventListener("submit", submit);
main.addEventListener("scroll", markScrollEdges, { capture: true });
addEventListener("resize", markScrollEdges);
addEventListener("keydown", pressKey);
addEventListener("popstate", () => {
  if (!opened()) close();
  model.changed();
});

// Numbers may have been typed into the plain boxes before this script arrived.
const early = [...main.querySelectorAll("#sheet input[type=number]")]
  .filter((box) => box.value && box.value !== box.defaultValue)
  .map((box) => [placeOf(box), box.value]);
const { opened: askedFor, on_show: round } = readSaved();
if (askedFor && !opened()) history.replaceState(null, "", `#round-${round}`);
model.watch(refresh);
for (const [cursor, text] of view.round === round ? early : []) {
  view.cursor = cursor;
  enter(Number(text));
}
