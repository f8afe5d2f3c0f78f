// What is typed into a form marked data-keep stays until it is sent: across a reload, a switch of
// language, or an update that takes the form away for a while.

import { load, save } from "./storage.js";

const KEPT_FOR = 3_600_000;
const keyOf = (form) => `typed ${form.getAttribute("action")} ${form.id}`;
const restored = new WeakSet();

function typedIn(form) {
  const { typed = {}, at = 0 } = load(keyOf(form), {});
  return Date.now() - at < KEPT_FOR ? typed : {};
}

function restore() {
  for (const form of document.querySelectorAll("form[data-keep]")) {
    // One that the server filled in is newer than any draft.
    if (restored.has(form) || form.querySelector("[data-filled]")) continue;
    restored.add(form);
    for (const [name, value] of Object.entries(typedIn(form))) {
      const field = form.elements[name];
      if (field) field[typeof value === "boolean" ? "checked" : "value"] = value;
      form.closest("details")?.setAttribute("open", "");
    }
  }
}

addEventListener("input", ({ target: field }) => {
  if (!field.form?.matches("[data-keep]")) return;
  const value = field.type === "checkbox" ? field.checked : field.value;
  save(keyOf(field.form), { typed: { ...typedIn(field.form), [field.name]: value }, at: Date.now() });
});
addEventListener("submit", ({ target: form }) => save(keyOf(form), {}));
new MutationObserver(restore).observe(document.body, { subtree: true, childList: true });
restore();
