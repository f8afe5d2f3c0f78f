// The keys and the buttons under the prompt.

import { byId, fill, main, write } from "../../phone/page.js";
import { load, save } from "../../phone/storage.js";
import { hasProblem } from "../../phone/tray.js";
import { actionOf } from "./columns.js";
import { isWaiting } from "./cursor.js";
import { objectionOnShow } from "./prompt.js";
import { isOffering } from "./undo.js";
import { opened, view } from "./view.js";

const askedIn = ({ group }) => `asked for a seat in ${group}`;

/** Stops asking this phone to choose a seat. Somebody who starts entering without one is only keeping score. */
export const stopAskingForSeat = (saved) => saved.own === undefined && save(askedIn(saved), true);

export function drawKeypad(column) {
  const keypad = byId("keypad");
  for (const key of keypad.querySelectorAll("button")) key.disabled = false;
  for (const key of keypad.querySelectorAll("[data-keys]")) key.setAttribute("aria-expanded", key.dataset.keys === view.keys);
  for (const chip of byId("last-trick").querySelectorAll("[type=radio]")) {
    chip.checked = chip.value === column.last.shown.seat;
    if (!chip.value) chip.closest("label").hidden = Boolean(column.round.followed);
  }
  keypad.classList.toggle("resting", !view.cursor);
  byId("last-trick-key").classList.toggle("chosen", Boolean(column.last.shown.seat));
}

/**
 * Shows, hides and labels the panel's buttons. Where several share a place, the styles show the first that is not
 * hidden.
 */
export function drawActions(saved, game, column, state) {
  const { words } = saved;
  const wouldRest = column && (isWaiting(saved, column) || hasProblem());
  const next = column?.problem && column.number < (game.last ?? saved.most_rounds) && column.number + 1;
  const shown = {
    "enter-others": state === "waiting",
    anyway: column && objectionOnShow(saved, game, column)?.excusable,
    "to-rules": column && !isOffering(),
    leave: column && (column.hasDraft || opened() || (game.open && column.number !== game.open) || (view.busy && wouldRest)),
    "go-on": next && !game.columns[next - 1]?.written,
    "which-player": column && main.dataset.url && saved.own === undefined && !load(askedIn(saved)),
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  if (next) Object.assign(byId("go-on"), { href: actionOf(saved, next) }).dataset.opens = next;
  if (!column) return;
  write(byId("save"), fill(words.save, { round: column.number }));
  write(byId("leave"), column.hasDraft ? words.discard : words.close);
}
