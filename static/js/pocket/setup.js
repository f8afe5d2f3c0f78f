// The pocket pad's set-up form, for a new game or a change to one.

import { nameKey } from "../pages/names.js";
import { form } from "../pages/seating.js";
import { checkedFields, fillIn } from "../pages/setup_checks.js";
import { setupOf } from "../phone/offline_games.js";
import { element, main } from "../phone/page.js";
import { everyGame, findGame, newGame, openGame } from "./games.js";
import { gameAskedFor, padPageOf } from "./pages.js";

const MOST_REGULARS = 12;

// It is made once, so that both halves of a double tap start the same game.
let fresh = newGame();

/** Adds a button for each of the names that were used most recently. */
function offerRegulars() {
  const names = everyGame().flatMap((game) => game.names);
  const latest = [...new Map(names.map((name) => [nameKey(name), name])).values()].slice(0, MOST_REGULARS);
  const chip = (name) => element("button", { type: "button", value: name, "aria-pressed": "false" }, element("bdi", { class: "clip" }, name));
  main.querySelector(".regulars")?.remove();
  if (latest.length > 0) form.querySelector(".seating").before(element("div", { class: "choices regulars" }, latest.sort(new Intl.Collator().compare).map(chip)));
}

function submit(event) {
  event.preventDefault();
  const game = findGame(gameAskedFor()) ?? fresh;
  const fields = checkedFields(game.rounds.some(({ rows }) => Object.keys(rows).length > 0) && game);
  if (fields) openGame(setupOf({ body: fields }), game);
}

const asked = findGame(gameAskedFor()) ?? findGame(new URLSearchParams(location.hash.slice(1)).get("like"));
if (asked) {
  const label = form.querySelector(".main").textContent;
  fillIn(asked);
  main.querySelector(".bar > a").href = padPageOf(asked);
  if (gameAskedFor()) main.querySelector("h1").textContent = form.querySelector("#limits").dataset.change;
  else form.querySelector(".main").textContent = label;
}
offerRegulars();
form.addEventListener("submit", submit);
addEventListener("pageshow", () => (fresh = newGame()));
