// Eternity's pad: turns taps and keys into changes to the model or the view, and draws again.

import * as model from "../phone/model.js";
import { byId, fill, main } from "../phone/page.js";
import { updates } from "../phone/screen.js";
import { FIELDS, readSaved } from "./eternity/columns.js";
import { draw } from "./eternity/draw.js";
import { discard, dropWhatAgrees, objectionTo, put, save } from "./eternity/entering.js";
import { drawRematch, rematchOffline } from "./eternity/rematch.js";
import { gameOf } from "./eternity/scores.js";
import { boxAt } from "./eternity/sheet.js";
import { beside, close, hold, open, opened, placeCursor, view } from "./eternity/view.js";

let saved, game, readAfter;

const column = () => game.columns[view.cursor.round - 1];

function refresh() {
  // Only a page that has just come may settle anything. This tab's may be older than another's.
  if (readAfter !== updates()) {
    [saved, readAfter] = [readSaved(), updates()];
    gameOf(saved).columns.forEach(dropWhatAgrees);
  }
  game = gameOf(saved, Math.min(opened() ?? 0, saved.rounds.length + 1));
  placeCursor(saved, game);
  draw(saved, game);
  drawRematch();
}

function look(changes) {
  Object.assign(view, { objection: null }, changes);
  model.changed();
}

function object(text, place) {
  const cursor = { ...view.cursor, ...place };
  look({ cursor, objection: fill(saved.words.why, { name: fill(saved.words.label, cursor), why: text }) });
}

/** `step` is how far the cursor then moves. */
function enter(number, step = 1) {
  const { cursor } = view;
  const field = FIELDS[cursor.field];
  if (!(Number.isInteger(number) && number >= 0 && number <= saved.most[field])) {
    return object(fill(saved.words.range[field], { name: saved.names[cursor.seat] }));
  }
  hold(model.changed);
  const row = column().seats[cursor.seat];
  const explained = cursor.field === 1 || row.shown.trees ? cursor : view.explained;
  Object.assign(view, { cursor: beside(cursor, step, saved.order), keys: "", explained, objection: null });
  put(saved, column(), row, field, String(number));
}

/** As in a line of text: it goes back a box, unless the cursor's own was just tapped in. */
function rubOut() {
  const tapped = ({ seat, field }) => column().seats[seat].layers[FIELDS[field]] === "draft";
  const before = beside(view.cursor, -1, saved.order);
  const cursor = tapped(view.cursor) && view.aimed === view.cursor ? view.cursor : before;
  Object.assign(view, { cursor, objection: null });
  put(saved, column(), column().seats[cursor.seat], FIELDS[cursor.field]);
}

function aimAt(round, seat, field) {
  const enters = saved.editable && game.columns[round - 1]?.writable;
  if (enters && round !== view.cursor?.round) {
    close();
    if (round !== game.open || game.columns[round - 1].round.following) open(round);
  }
  const cursor = enters ? { round, seat, field } : view.cursor;
  look({ cursor, aimed: cursor, explained: { round, seat }, keys: "" });
}

function tapSheet(event) {
  const cell = event.target.closest("#sheet tbody td");
  if (!cell) return;
  event.preventDefault();
  aimAt(Number(cell.dataset.round), Number(cell.dataset.seat), Number(event.target.dataset.field ?? 0));
  if (!event.detail && view.cursor) boxAt(view.cursor).focus();
}

function tapElsewhere(event) {
  const { number, keys, rubsOut } = event.target.closest("#keypad button")?.dataset ?? {};
  const link = event.target.closest("[data-opens]");
  if (number) enter(Number(number));
  else if (keys) look({ keys: keys === view.keys ? "" : keys });
  else if (rubsOut) rubOut();
  else if (event.target.matches("#last-trick input") && event.detail) setTimeout(look, 0, { keys: "" });
  else if (event.target.closest("#leave")) {
    if (!saved.opened) event.preventDefault();
    const left = column();
    close();
    discard(left);
  } else if (link?.pathname.startsWith(saved.pad) && saved.editable && !saved.rounds[link.dataset.opens - 1]?.hidden && !event.defaultPrevented) {
    event.preventDefault();
    open(Number(link.dataset.opens));
    scrollTo(0, 0);
    look({});
  }
}

function type(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!view.cursor || ctrlKey || metaKey || altKey || target.matches("textarea, input:not(#sheet *)")) return;
  const step = target.matches("#sheet input") && { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (/^\d$/.test(key)) enter(Number(key) + (view.keys === "more" ? 10 : 0));
  else if (key === "+") look({ keys: view.keys === "more" ? "" : "more" });
  else if (key === "Backspace") rubOut();
  else if (step) look({ cursor: beside(view.cursor, step, saved.order) });
  else if (key === "Enter" && target === document.body) byId("round").requestSubmit();
  else return;
  event.preventDefault();
}

/** The arrows, pasting and dictation change a box without a key of ours. */
function readBox({ target }) {
  if (target.matches("#last-trick input")) put(saved, column(), column().last, "seat", target.value);
  if (!target.matches("#sheet input")) return;
  const [text, cursor] = [target.value, placeOf(target)];
  view.cursor = cursor;
  if (text) enter(Number(text), 0);
  else put(saved, column(), column().seats[cursor.seat], FIELDS[cursor.field]);
}

function placeOf(box) {
  const { round, seat } = box.closest("td").dataset;
  return { round: Number(round), seat: Number(seat), field: Number(box.dataset.field) };
}

function followFocus({ target }) {
  if (!target.matches("#sheet input") || target === boxAt(view.cursor)) return;
  const cursor = placeOf(target);
  look({ cursor, aimed: cursor });
}

function submit(event) {
  if (event.target !== byId("round")) return;
  event.preventDefault();
  const entered = column();
  const { text, ...place } = objectionTo(saved, entered) ?? {};
  const unchanged = text === saved.words.nothing && (entered.written || opened());
  if (text && !unchanged) return object(text, place);
  const byKeyboard = document.activeElement.matches(":focus-visible");
  close();
  if (unchanged) model.changed();
  else save(saved, entered, event.target);
  if (byKeyboard) (view.cursor ? boxAt(view.cursor) : main.querySelector("h1")).focus();
}

main.addEventListener("click", tapSheet);
main.addEventListener("click", tapElsewhere);
main.addEventListener("click", (event) => rematchOffline(event, saved));
main.addEventListener("input", readBox);
main.addEventListener("focusin", followFocus);
main.addEventListener("submit", submit);
addEventListener("keydown", type);
addEventListener("popstate", () => {
  if (!opened()) close();
  model.changed();
});

// Numbers may have been typed into the plain boxes before this script arrived.
const early = [...main.querySelectorAll("#sheet input[type=number]")]
  .filter((box) => box.value !== box.defaultValue)
  .map((box) => [placeOf(box), box.value]);
const { opened: askedFor, on_show: round } = readSaved();
if (askedFor && !opened()) history.replaceState(null, "", `#round-${round}`);
model.watch(refresh);
for (const [cursor, text] of early.filter(([place, typed]) => typed && place.round === view.cursor?.round)) {
  view.cursor = cursor;
  enter(Number(text));
}
