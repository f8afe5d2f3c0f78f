// Filling in and checking the set-up form, for a game that no server checks before it begins.

import { setupOf } from "../phone/offline_games.js";
import { byId, element, fill } from "../phone/page.js";
import { nameKey } from "./names.js";
import { form } from "./seating.js";

/** Fills in the set-up form from a game that has begun, so that it can be changed. */
export function fillIn({ names, order = [], guests = [], target, tiles, dealer }) {
  const values = { mode: target ? "race" : "classic", dealer, tiles: tiles.join(" "), ...(target && { target }) };
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  for (const [seat, box] of form.querySelectorAll(".seating [type=text]").entries()) {
    box.value = names[seat] ?? "";
    form.append(element("input", { type: "hidden", name: `turns-${seat}`, value: order.indexOf(seat) + 1 || seat + 1 }));
    if (form.elements[`guest-${seat}`]) form.elements[`guest-${seat}`].checked = guests.includes(seat);
  }
  form.querySelector(".main").textContent = byId("limits").dataset.save;
}

/** Returns the form's fields, or else shows what is wrong with them. `begun` is the set-up of a game that has rounds. */
export function checkedFields(begun) {
  const fields = new URLSearchParams(new FormData(form));
  const objection = objectionTo(setupOf({ body: fields }), begun);
  byId("notice")?.remove();
  if (!objection) return fields;
  byId("tray").before(element("p", { id: "notice", class: "notice", role: "alert" }, objection));
  scrollTo(0, 0);
  return undefined;
}

/** Returns the message for the first thing wrong with a game's set-up, or a falsy value if it is valid. */
function objectionTo({ names, target }, begun) {
  const limits = JSON.parse(byId("limits").textContent);
  const outside = (number, [least, most, said]) => !(Number.isInteger(number) && number >= least && number <= most) && said;
  const keys = names.map(nameKey);
  const twice = names.find((_, seat) => keys.indexOf(keys[seat]) !== seat);
  return (
    outside(names.length, limits.players) ||
    (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(names.join()) && limits.unprintable) ||
    names.map((name, seat) => outside(keys[seat] ? [...name].length : 0, limits.name)).find(Boolean) ||
    (twice && fill(limits.same_name, { name: twice })) ||
    (target !== null && outside(target, limits.target)) ||
    (begun && names.length !== begun.names.length && limits.recount)
  );
}
