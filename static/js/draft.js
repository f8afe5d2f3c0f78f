// Chips that were tapped but not saved. They outlive reloads and live updates.
//
// A draft maps a row's id to its picks and to what the row held when they were made. That
// earlier value is what gets sent, so the server can tell if somebody else saved meanwhile.

import { load, save } from "./storage.js";

const keyOf = (action) => `draft ${action}`;
const draftOf = (form) => load(keyOf(form.getAttribute("action")), {});
const keep = (form, draft) => save(keyOf(form.getAttribute("action")), draft);
const radiosOf = (row) => [...row.querySelectorAll("[type=radio]")];
const namesOf = (row) => [...new Set(radiosOf(row).map((radio) => radio.name))];
const wasOf = (row) => row.querySelector("[type=hidden]");

export const formIn = (page) => page.querySelector("form[data-draft]");

export function note(radio) {
  const row = radio.closest("[data-saved]");
  const draft = draftOf(radio.form);
  draft[row.id] ??= { was: wasOf(row).value, names: namesOf(row), picks: {} };
  draft[row.id].picks[radio.name] = radio.value;
  keep(radio.form, draft);
}

export function clearRow(row) {
  const draft = draftOf(row.closest("form"));
  delete draft[row.id];
  keep(row.closest("form"), draft);
}

export const discard = (form) => keep(form, {});

/** What was accepted is now what each row holds. Rows tapped again since then stay. */
export function sent({ action, body }) {
  const fields = new URLSearchParams(body);
  const draft = load(keyOf(action), {});
  for (const [id, row] of Object.entries(draft)) {
    row.was = row.names.map((name) => fields.get(name)).filter(Boolean).join(",");
    if (Object.entries(row.picks).every(([name, pick]) => fields.get(name) === pick)) delete draft[id];
  }
  save(keyOf(action), draft);
}

/** After a refusal, the server's copy of the form says what each row is now up against. */
export function refused(form) {
  const draft = draftOf(form);
  for (const row of form.querySelectorAll("[data-saved]")) {
    if (draft[row.id]) draft[row.id].was = wasOf(row).value;
  }
  keep(form, draft);
}

/** Forgets the rows that agree with what is saved, and says whether any others are left. */
export function differs(form) {
  const draft = draftOf(form);
  for (const row of form.querySelectorAll("[data-saved]")) {
    const saved = savedIn(row);
    const picks = Object.entries(draft[row.id]?.picks ?? {});
    if (picks.every(([name, value]) => saved[name] === value)) delete draft[row.id];
  }
  keep(form, draft);
  return Object.keys(draft).length > 0;
}

export function show(form) {
  differs(form);
  const draft = draftOf(form);
  let overtaken = false;
  for (const row of form.querySelectorAll("[data-saved]")) {
    const { was = row.dataset.saved, picks } = draft[row.id] ?? {};
    const values = { ...valuesIn(row, was), ...picks };
    for (const radio of radiosOf(row)) {
      radio.checked = values[radio.name] === radio.value;
      if (radio.checked && radio.value) radio.closest("details")?.setAttribute("open", "");
    }
    wasOf(row).value = was;
    row.querySelector("[data-clear]")?.toggleAttribute("hidden", !picks);
    row.querySelector("[data-overtaken]")?.toggleAttribute("hidden", was === row.dataset.saved);
    overtaken ||= was !== row.dataset.saved;
  }
  document.getElementById("overtaken").hidden = !overtaken;
}

const savedIn = (row) => valuesIn(row, row.dataset.saved);

/** "3,2" as {tricks field: "3", trees field: "2"}. */
function valuesIn(row, text) {
  const values = text.split(",");
  return Object.fromEntries(namesOf(row).map((name, index) => [name, values[index] ?? ""]));
}
