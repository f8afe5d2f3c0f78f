// Lets the set-up form begin a game on this phone when the server is unreachable, or change a game begun that way.

import { cachesPages } from "../phone/offline_cache.js";
import * as model from "../phone/model.js";
import { begin, padAskedFor, setupOf, startOf } from "../phone/offline_games.js";
import { byId, element, fill, main } from "../phone/page.js";
import { isReachable } from "../phone/request.js";
import { forgetTyped } from "../phone/typed.js";

let state = "";

/** Prepares the set-up form to begin its game offline. That works only for a game whose page provides `limits`. */
export function beginHereIfNeeded(form) {
  // A cached page is opened many times, and with one nonce the server would take every game for the same request.
  if (cachesPages()) form.elements.nonce.value = model.newId();
  if (!byId("limits")) return;
  if (startOf(padAskedFor())) fillIn(form, startOf(padAskedFor()));
  form.addEventListener("submit", submit);
}

/** Fills in the set-up form from the entry that starts an offline game. */
function fillIn(form, start) {
  const { names, order, guests, target, tiles, dealer } = setupOf(start);
  const values = { mode: target ? "race" : "classic", dealer, tiles: tiles.join(" "), ...(target && { target }) };
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  for (const [seat, box] of form.querySelectorAll(".seating [type=text]").entries()) {
    box.value = names[seat] ?? "";
    form.append(element("input", { type: "hidden", name: `turns-${seat}`, value: order.indexOf(seat) + 1 || seat + 1 }));
    if (form.elements[`guest-${seat}`]) form.elements[`guest-${seat}`].checked = guests.includes(seat);
  }
  for (const link of main.querySelectorAll("#for-group a")) link.search += `&game=${new URLSearchParams(location.search).get("game")}`;
  byId("other-games")?.remove();
  form.querySelector(".main").textContent = byId("limits").dataset.save;
}

/**
 * Submits the set-up form if the server is reachable, or else begins the game on this phone. It checks first, since a
 * form that gets no response leads to the browser's own error page.
 */
async function submit(event) {
  const { target: form } = event;
  const changing = startOf(padAskedFor());
  if (state === "in reach" || !(changing || cachesPages())) return;
  event.preventDefault();
  event.stopPropagation();
  if (state === "busy") return;
  state = "busy";
  if (changing || !(await isReachable())) {
    if (beginHere(form, changing)) return;
  } else {
    state = "in reach";
    form.requestSubmit();
  }
  state = "";
}

addEventListener("pageshow", () => (state = ""));

/** Begins or changes the game on this phone. Returns false, and shows why, if the form is invalid. */
function beginHere(form, changing) {
  const fields = new URLSearchParams(new FormData(form));
  const objection = objectionTo(setupOf({ body: fields }), changing);
  byId("notice")?.remove();
  if (objection) {
    byId("tray").before(element("p", { id: "notice", class: "notice", role: "alert" }, objection));
    return false;
  }
  forgetTyped(form);
  begin(fields, byId("limits").dataset.label, changing ? [changing] : []);
  return true;
}

/** Returns the message for the first thing wrong with a game's set-up, or a falsy value if it is valid. */
function objectionTo({ names, target }, changing) {
  const limits = JSON.parse(byId("limits").textContent);
  const outside = (number, [least, most, said]) => !(Number.isInteger(number) && number >= least && number <= most) && said;
  const keys = names.map((name) => name.normalize("NFKC").toLowerCase());
  const twice = names.find((_, seat) => keys.indexOf(keys[seat]) !== seat);
  const begun = changing && model.hasUnsentRounds(changing.pad);
  return (
    outside(names.length, limits.players) ||
    names.map((name) => outside([...name].length, limits.name)).find(Boolean) ||
    (twice && fill(limits.same_name, { name: twice })) ||
    (target !== null && outside(target, limits.target)) ||
    (begun && names.length !== setupOf(changing).names.length && limits.recount)
  );
}
