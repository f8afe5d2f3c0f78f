// What was typed into a form marked data-keep outlives a reload, or a switch of language.

import { load, save } from "./storage.js";

const KEY = `typed ${location.pathname}`;
const KEPT_FOR = 3_600_000;
const fields = () => [...document.querySelectorAll("[data-keep] [name]:not([type=hidden], button)")];
const isChoice = (field) => field.matches("[type=radio], [type=checkbox]");
const nameOf = (field) => [field.form.id, field.name, isChoice(field) && field.value].join();
const propertyOf = (field) => (isChoice(field) ? "checked" : "value");

function untouched(field) {
  if (field.options) return field.value === (field.querySelector("[selected]") ?? field.options[0]).value;
  return isChoice(field) ? field.checked === field.defaultChecked : field.value === field.defaultValue;
}

let sent = false;

function remember() {
  const touched = sent ? [] : fields().filter((field) => !untouched(field));
  const typed = Object.fromEntries(touched.map((field) => [nameOf(field), field[propertyOf(field)]]));
  save(KEY, touched.length > 0 ? { typed, at: Date.now() } : {});
}

const { typed = {}, at = 0 } = load(KEY, {});
for (const field of Date.now() - at < KEPT_FOR ? fields() : []) {
  if (!(nameOf(field) in typed)) continue;
  field[propertyOf(field)] = typed[nameOf(field)];
  field.closest("details")?.setAttribute("open", "");
}
save(KEY, {});

addEventListener("submit", (event) => (sent = !event.defaultPrevented));
addEventListener("pageshow", () => (sent = false));
addEventListener("pagehide", remember);
document.addEventListener("visibilitychange", remember);
