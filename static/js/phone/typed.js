// What is typed into a form marked data-keep stays until the server has it: across a reload, a
// switch of language, a lost network, or an update that takes the form away for a while.

import * as model from "./model.js";
import { load, save, under } from "./storage.js";

const KEPT_FOR = 3_600_000;
const TYPED = "typed ";
const keyOf = (form) => `${TYPED}${form.getAttribute("action")} ${form.getAttribute("id") ?? ""}`;
const restored = new WeakSet();

function typedIn(form) {
  const { typed = {}, at = 0 } = load(keyOf(form)) ?? {};
  return Date.now() - at < KEPT_FOR ? typed : {};
}

export const isTyping = () =>
  [...document.querySelectorAll("form[data-keep]")].some((form) => Object.keys(typedIn(form)).length > 0);

export function restoreTyped() {
  for (const form of document.querySelectorAll("form[data-keep]")) {
    // One that the server filled in is newer than any draft.
    if (restored.has(form) || form.querySelector("[data-filled]")) continue;
    restored.add(form);
    for (const [name, value] of Object.entries({ ...unsentIn(form), ...typedIn(form) })) {
      const field = form.elements[name];
      if (field) field[typeof value === "boolean" ? "checked" : "value"] = value;
      form.closest("details")?.setAttribute("open", "");
    }
  }
}

/** What a refused entry held comes back into its form, to be mended there. */
function unsentIn(form) {
  const action = form.getAttribute("action");
  const entry = model.needingALook().findLast((look) => look.action === action && !look.next);
  const typable = ([name]) => form.querySelector(`[name="${name}"]:not([type=hidden], [type=checkbox], button)`);
  return Object.fromEntries([...new URLSearchParams(entry?.body)].filter(typable));
}

export function noteTyped({ target: field }) {
  if (!field.form?.matches("[data-keep]")) return;
  const value = field.type === "checkbox" ? field.checked : field.value;
  save(keyOf(field.form), { typed: { ...typedIn(field.form), [field.name]: value }, at: Date.now() });
}

/** An entry holds its own values. Any other form is known to have arrived only by its redirect. */
export function handOver({ target: form, defaultPrevented: isEntry }) {
  const kept = load(keyOf(form));
  if (kept) save(keyOf(form), isEntry ? null : { ...kept, sent: true });
}

export const forgetTyped = (form) => save(keyOf(form), null);

export function forgetWhatArrived() {
  if (!performance.getEntriesByType("navigation")[0]?.redirectCount) return;
  for (const [key, { sent }] of under(TYPED)) if (sent) save(TYPED + key, null);
}
