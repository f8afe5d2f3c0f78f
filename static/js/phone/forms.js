// A form that makes an entry at a table goes into the model, and not straight to the server.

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

/** Only what the phone can show at once may wait for the network. */
const mayWait = (form) => form.matches("#round, .ways, [data-step], [data-keep], [data-shows]") && !form.matches("[data-online]");

export const needsTheServer = (form) => isEntry(form) && !mayWait(form);

export function enter(event) {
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
  const replaced = [...model.needingALook().filter(redoneBy(entry)), ...model.waiting().filter(typedOverBy(entry))];
  send(model.add({ ...entry, body: fields.toString() }, replaced));
}

/** A typed form showed its waiting values, so it holds them all. Sent as well, they would clash with it. */
const typedOverBy = (entry) => (old) => entry.typed && !entry.next && old.action === entry.action;

/** Sending a form again settles its refusal, and so does playing on after one refused move. */
const redoneBy = (entry) => (old) =>
  entry.next
    ? old.next && model.runOf(old.action) === model.runOf(entry.action) && old.followers.length === 0
    : old.action === entry.action && !old.refusal.html;

function sameFields({ body }, fields) {
  const others = new URLSearchParams(body);
  return [...fields].every(([name, value]) => others.get(name) === value);
}

export const labelOf = (control) =>
  control?.dataset.label ?? control?.getAttribute("aria-label") ?? (control?.innerText || control?.textContent)?.trim().split("\n")[0];

/** A tap made before the last one is answered is the move after it. */
function positionFor(form) {
  const run = model.runOf(actionOf(form));
  const last = model.waiting().findLast(({ next, action }) => next && model.runOf(action) === run);
  return last?.next ?? Number(main.querySelector(`[action^="${run}/"] [name=position]`)?.value);
}

export function drawMoves() {
  const tapped = model.waiting().filter(({ pad }) => pad === main.dataset.pad).map(({ button }) => String(button));
  for (const button of main.querySelectorAll("[data-step] button")) {
    button.classList.toggle("waiting", tapped.includes(String([button.form.getAttribute("id"), button.value])));
  }
  // A tick or a pick belongs to one move, whoever makes that move.
  for (const form of main.querySelectorAll("form.of-move")) {
    const position = positionFor(form);
    if (position !== (numbers.get(form) ?? position)) reset(form);
    numbers.set(form, position);
  }
  // It names the move that the page shows, which is no longer the latest.
  for (const button of main.querySelectorAll(".take-back button")) button.disabled = tapped.length > 0;
}
