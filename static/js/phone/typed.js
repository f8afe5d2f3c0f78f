// What is typed into a form marked data-keep is a draft. It stays until the server has it: across
// a reload, a switch of language, a lost network, or an update that takes the form away for a while.
//
// At a table, each field shows the first of these that has a value for it: the draft, a refused
// entry, a waiting entry, the page. So a field never keeps a number that the model has dropped.

import * as model from "./model.js";
import { load, save, loadWithPrefix } from "./storage.js";

const KEPT_FOR = 3_600_000;
const TYPED = "typed ";

const drawn = new WeakSet();
const unfolded = new WeakSet();

const forms = () => [...document.querySelectorAll("form[data-keep]")];
const actionOf = (form) => form.getAttribute("action");
const keyOf = (form) => `${TYPED}${actionOf(form)} ${form.getAttribute("id") ?? ""}`;
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
const wasIn = (form) => form.querySelector("[name=was]")?.value;

/**
 * Returns a form's draft: `typed` has the fields' values, and `seen` what the page had in them. A draft is ignored once
 * it has expired or the form's data-turn has changed.
 */
function draftOf(form) {
  const draft = load(keyOf(form));
  const holds = draft && Date.now() - draft.at < KEPT_FOR && draft.turn === form.dataset.turn;
  return { typed: {}, seen: {}, was: wasIn(form), ...(holds && draft) };
}

const isEmpty = (values) => Object.keys(values).length === 0;

export const isTyping = () => forms().some((form) => !isEmpty(draftOf(form).typed));

const valueIn = (field) => (field.type === "checkbox" ? field.checked : field.value);

/** Returns the value that the server's page has in the field, or in its group of radio buttons. */
function savedIn(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (field.type === "radio") return field.form.querySelector(`[name="${field.name}"][checked]`)?.value;
  return field.options ? (field.querySelector("[selected]") ?? field.options[0])?.value : field.defaultValue;
}

/**
 * Returns the values of the form's latest entry that the server has not accepted. Moves are left out, since their form
 * is cleared once tapped.
 */
function unsentIn(form) {
  const entry = model.entries().findLast(({ action, next }) => action === actionOf(form) && !next);
  const sent = new URLSearchParams(entry?.body);
  const valueOf = ({ type, name }) => (type === "checkbox" ? sent.has(name) : (sent.get(name) ?? undefined));
  const changed = ({ name }) => entry && (!entry.typed || name in entry.typed.draft.typed);
  return Object.fromEntries(fieldsOf(form).filter(changed).map((field) => [field.name, valueOf(field)]));
}

export function drawTyped() {
  for (const form of forms()) {
    const first = !drawn.has(form);
    drawn.add(form);
    if (first) adopt(form);
    // Only a table's pages change under a form. The others are filled in once.
    if (first || actionOf(form).startsWith("/tables/")) draw(form);
  }
}

/** Adds to the form's draft whatever the server filled in for this phone, or was typed before the scripts loaded. */
function adopt(form) {
  const filled = form.querySelector("[data-filled]");
  if (filled) save(keyOf(form), null);
  for (const field of fieldsOf(form).filter(({ type, checked }) => type !== "radio" || checked)) {
    if (filled || valueIn(field) !== savedIn(field)) noteField(field);
  }
}

/** Sets each field of the form from its draft, else its unsent entry, else the page. */
function draw(form) {
  const { typed } = draftOf(form);
  const values = { ...unsentIn(form), ...typed };
  for (const field of fieldsOf(form)) {
    const choices = field.options ?? (field.type === "radio" && form.querySelectorAll(`[name="${field.name}"]`));
    const onOffer = !choices || [...choices].some(({ value }) => value === values[field.name]);
    const value = (onOffer ? values[field.name] : undefined) ?? savedIn(field);
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value;
    else if (field.value !== value) field.value = value;
    field.classList.toggle("draft", field.name in values && value !== savedIn(field));
  }
  form.classList.toggle("has-draft", !isEmpty(typed));
  // The form is unfolded only once for each draft, so that the player can still fold it away.
  if (isEmpty(typed)) unfolded.delete(form);
  else if (!unfolded.has(form)) unfold(form);
}

function unfold(form) {
  unfolded.add(form);
  for (let fold = form.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
}

export function noteTyped({ target: field }) {
  if (!field.form?.matches("[data-keep]")) return;
  noteField(field);
  model.changed();
}

/** Puts what the field holds into its form's draft. */
export function noteField(field) {
  const { form, name } = field;
  const { typed, seen, was } = draftOf(form);
  typed[name] = valueIn(field);
  seen[name] ??= savedIn(field);
  const unchanged = typed[name] === (unsentIn(form)[name] ?? savedIn(field)) && !form.querySelector("[data-filled]");
  if (unchanged) for (const values of [typed, seen]) delete values[name];
  save(keyOf(form), isEmpty(typed) ? null : { typed, seen, was, turn: form.dataset.turn, at: Date.now() });
}

/** Ends the draft of a form that becomes an entry, and returns it for the entry to carry. */
export function takeTyped(form, fields) {
  if (!form.matches("[data-keep]")) return undefined;
  const draft = draftOf(form);
  // If somebody else has changed a box that was typed in, the server must see the clash.
  const overtaken = fieldsOf(form).some((field) => field.name in draft.seen && draft.seen[field.name] !== savedIn(field));
  if (overtaken && fields.has("was")) fields.set("was", draft.was);
  const typed = { ...unsentIn(form), ...draft.typed };
  form.querySelector("[data-filled]")?.removeAttribute("data-filled");
  forgetTyped(form);
  return { key: keyOf(form), draft: { ...draft, typed } };
}

/** Puts a refused move's typed values back into its form's draft, to be corrected there. */
export function restoreTyped({ typed }) {
  if (typed && !isEmpty(typed.draft.typed) && !load(typed.key)) save(typed.key, { ...typed.draft, at: Date.now() });
}

export const forgetTyped = (form) => save(keyOf(form), null);

export function discardByTap({ target }) {
  const button = target.closest("[data-discard-typed]");
  if (!button) return;
  forgetTyped(button.form);
  model.changed();
}

/** Marks a form's draft as sent. For a form that makes no entry, only the redirect shows that it arrived. */
export function noteSent({ target: form, defaultPrevented }) {
  const draft = load(keyOf(form));
  if (draft && !defaultPrevented) save(keyOf(form), { ...draft, sent: true });
}

/** Deletes the drafts that were marked as sent, if this page was reached by a redirect. */
export function forgetDeliveredDrafts() {
  if (!performance.getEntriesByType("navigation")[0]?.redirectCount) return;
  for (const [key, { sent }] of loadWithPrefix(TYPED)) if (sent) save(TYPED + key, null);
}
