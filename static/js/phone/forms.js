// Intercepts the forms that make an entry at a table, and sends them through the model instead of submitting them.

import * as model from "./model.js";
import { main } from "./page.js";
import { send, sync } from "./sender.js";
import { entryAround } from "./tray.js";
import { takeTyped } from "./typed.js";

const numbers = new WeakMap();

// A control named "action" or "reset" hides that member of its form.
const actionOf = (form) => form.getAttribute("action");
const reset = (form) => HTMLFormElement.prototype.reset.call(form);

const isEntry = (form) => actionOf(form)?.startsWith("/tables/") && form.querySelector("[name=nonce]") && !form.matches("[data-direct]");

/**
 * Returns whether a form's entry may wait for the network, which it may only if the phone can show its effect at once.
 */
const mayWait = (form) => form.matches("#round, .ways, [data-step], [data-keep], [data-shows]") && !form.matches("[data-online]");

export const needsTheServer = (form) => isEntry(form) && !mayWait(form);

/** Handles a submit event by adding the form's entry to the model and sending it, if the form makes an entry. */
export function submitEntry(event) {
  const { target: form, submitter } = event;
  const action = actionOf(form);
  if (event.defaultPrevented || !isEntry(form)) return;
  event.preventDefault();

  const fields = new URLSearchParams(new FormData(form));
  fields.delete("nonce");
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  const label = form.dataset.label ?? labelOf(submitter);
  const entry = { action, label, game: main.dataset.game };
  const again = entryAround(form);
  if (again) {
    model.add({ ...again, refusal: undefined, body: fields.toString() }, [again]);
    return sync();
  }

  if (!mayWait(form)) entry.once = true;
  if (form.dataset.shows) Object.assign(entry, { shows: { action: form.dataset.in, body: form.dataset.shows }, does: form.className });
  entry.typed = takeTyped(form, fields);
  if (main.dataset.lineup) fields.set("lineup", main.dataset.lineup);
  if (form.dataset.step) {
    const position = positionFor(form);
    if (fields.has("position")) fields.set("position", position);
    entry.next = position + Number(form.dataset.step);
    entry.button = [form.getAttribute("id"), submitter?.value];
    entry.within = form.dataset.within;
    reset(form);
  } else if (model.waiting().some((other) => other.action === action && sameFields(other, fields))) {
    return model.changed();
  }
  const replaced = [...model.refusedEntries().filter(redoneBy(entry)), ...model.waiting().filter(typedOverBy(entry))];
  send(model.add({ ...entry, body: fields.toString() }, replaced));
}

/**
 * Returns a filter for the waiting entries that a typed form's new entry replaces. The form showed their values, so it
 * includes them all, and sending both would cause a conflict.
 */
const typedOverBy = (entry) => (old) => entry.typed && !entry.next && old.action === entry.action;

/**
 * Returns a filter for the refused entries that a new entry settles: the same form sent again, or a single refused move
 * that play has gone on from.
 */
const redoneBy = (entry) => (old) =>
  entry.next
    ? old.next && model.movePrefixOf(old.action) === model.movePrefixOf(entry.action) && old.followers.length === 0
    : old.action === entry.action && !old.refusal.html;

function sameFields({ body }, fields) {
  const others = new URLSearchParams(body);
  return [...fields].every(([name, value]) => others.get(name) === value);
}

export const labelOf = (control) =>
  control?.dataset.label ?? control?.getAttribute("aria-label") ?? (control?.innerText || control?.textContent)?.trim().split("\n")[0];

/** Returns the number of the next move from this form, counting the moves that are still waiting. */
function positionFor(form) {
  const run = model.movePrefixOf(actionOf(form));
  const last = model.waiting().findLast(({ next, action }) => next && model.movePrefixOf(action) === run);
  return last?.next ?? Number(main.querySelector(`[action^="${run}/"] [name=position]`)?.value);
}

/** Updates the move forms for the waiting moves: marks their buttons, resets stale choices and disables Take back. */
export function drawMoves() {
  const tapped = model.waiting().filter(({ pad }) => pad === main.dataset.pad).map(({ button }) => String(button));
  for (const button of main.querySelectorAll("[data-step] button")) {
    button.classList.toggle("waiting", tapped.includes(String([button.form.getAttribute("id"), button.value])));
  }
  // A ticked box or choice belongs to one move, so it is reset when anybody makes that move.
  for (const form of main.querySelectorAll("form.of-move")) {
    const position = positionFor(form);
    if (position !== (numbers.get(form) ?? position)) reset(form);
    numbers.set(form, position);
  }
  // While moves are waiting, Take back would name a move that is no longer the latest.
  for (const button of main.querySelectorAll(".take-back button")) button.disabled = tapped.length > 0;
}
