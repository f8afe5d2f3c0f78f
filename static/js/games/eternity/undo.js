// Undo and Redo. They are always in the menu, and for a moment also beside Save.

import * as model from "../../phone/model.js";
import { byId, fill, listed, main, write } from "../../phone/page.js";
import { hasRows, inverseOf, rowsOf } from "../../phone/rows.js";
import { send } from "../../phone/sender.js";
import { isFull, rowOf } from "./columns.js";
import { bodyOf, describeRound } from "./entering.js";

const OFFERED_FOR = 60_000;
const OPPOSITE = { undo: "redo", redo: "undo" };

let offer, timer;

/** Offers, beside Save, to undo or redo what was just done to the round whose URL is `action`. */
export function makeOffer(does, action, isCorrection) {
  offer = { does, action, isCorrection };
  clearTimeout(timer);
  timer = setTimeout(endOffer, OFFERED_FOR);
}

export function endOffer() {
  if (!offer) return;
  offer = undefined;
  model.changed();
}

export const isOffering = () => Boolean(offer);

/**
 * Returns the pad's latest waiting entry that changes a round. The server's own Undo does not know of it yet. On the
 * pocket pad nothing waits, so it is the latest entry that was stored.
 */
const lastWaiting = ({ pad, pocket }) =>
  model.waiting().findLast((entry) => entry.pad === pad && hasRows(model.effectOf(entry).body)) ?? pocket?.latest;

/**
 * Returns the menu's button for "undo" or "redo", if it has one, and the `action` of the round that it would change.
 */
function inMenu(saved, does) {
  const entry = lastWaiting(saved);
  if (!entry) return byId(does) && { button: byId(does).querySelector("button"), action: byId(does).dataset.in };
  return does === (OPPOSITE[entry.does] ?? "undo") && { button: byId("undo-waiting"), action: model.effectOf(entry).action };
}

export function drawUndo(saved, game) {
  const entry = lastWaiting(saved);
  for (const form of main.querySelectorAll("#undo, #redo")) form.hidden = Boolean(entry);
  byId("undo-waiting").hidden = !entry;
  if (entry) write(byId("undo-waiting").lastElementChild, labelFor(saved, game, entry));

  for (const does of ["undo", "redo"]) {
    const { button, action } = inMenu(saved, does) || {};
    const column = game.columns.find((each) => each.action === action);
    const stands = button && offer?.does === does && action === offer.action && !column?.faulty.length;
    // Once there is a winner, a button to erase the last round would only invite a mistaken tap.
    byId(`offer-${does}`).hidden = !(stands && (game.open || offer.isCorrection || does === "redo"));
    if (!stands) continue;
    const [word, label] = [saved.words[does], button.getAttribute("aria-label") ?? button.textContent];
    byId(`offer-${does}`).setAttribute("aria-label", label.includes(word) ? label : fill(saved.words.labelled, { what: word, value: label }));
  }
}

/** Returns the label of the button that reverses a waiting entry. */
function labelFor({ names, words }, game, entry) {
  if (entry.does === "undo") return words.redo;
  const { action, body } = model.effectOf(entry);
  const [rows, { number: round, seats }] = [rowsOf(body), game.columns.find((column) => column.action === action)];
  const filled = names.filter((_, seat) => rows[seats[seat].name]);
  if (filled.length === 0 || Object.values(rows).some(({ was }) => was)) return fill(words.undo_change, { round });
  const all = filled.length === seats.filter(({ kept }) => isFull(kept)).length;
  return fill(all ? words.erase : words.erase_for, { round, name: listed(filled) });
}

/** Undoes or redoes the latest waiting entry by sending its inverse, since it may have reached the server already. */
function reverseWaiting(saved, game) {
  const entry = lastWaiting(saved);
  const { action, body } = model.effectOf(entry);
  const untouched = Object.fromEntries(saved.names.map((_, seat) => [rowOf(seat), { was: "" }]));
  const rows = { ...untouched, ...inverseOf(rowsOf(body)) };
  const lineup = new URLSearchParams(entry.body).get("lineup") ?? "";
  const [does, label] = [OPPOSITE[entry.does] ?? "undo", byId("undo-waiting").textContent];
  const flags = { ...(does === "undo" && { undoing: "y" }), ...(entry.anyway && { anyway: "y" }) };
  // An Undo remembers "Record anyway" for its Redo.
  const anyway = new URLSearchParams(entry.body).has("anyway");
  const column = game.columns.find((each) => each.action === action);
  const about = describeRound(saved, column, column.seats.map(({ name, kept }) => ({ ...kept, ...rows[name] })));
  send(model.add({ action, body: bodyOf(rows, { lineup, ...flags }), ...about, label, does, anyway }));
}

/** Handles a tap on Undo or Redo. Any other tap ends the offer beside Save. */
export function tapUndo({ target }, saved, game) {
  const button = target.closest("button");
  const does = ["undo", "redo"].find((each) => button && [byId(`offer-${each}`), inMenu(saved, each)?.button].includes(button));
  if (!does) return target.closest("#notes .ways") ? makeOffer() : endOffer();
  const own = inMenu(saved, does);
  makeOffer(OPPOSITE[does], own.action, true);
  if (own.button === byId("undo-waiting")) reverseWaiting(saved, game);
  else if (own.button !== button) own.button.form.requestSubmit(own.button);
}
