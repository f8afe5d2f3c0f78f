// Writes a game that was begun offline into a blank pad, before the pad's own script reads it.

import { stayAwake } from "../../pad/awake.js";
import "../../pad/menus.js";
import * as model from "../../phone/model.js";
import { discardGame, padAskedFor, setupAddressOf, setupOf, startOf } from "../../phone/offline_games.js";
import { byId, fill, main } from "../../phone/page.js";

const pad = padAskedFor();

/** Fills the blank pad with the players and rules from the entry that starts the game. */
function fillIn(start) {
  const { began, target, tiles, ...seated } = setupOf(start);
  const day = began.toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  const caption = target && fill(main.dataset.race, { target });
  updateJsonScript("saved", (saved) => ({ ...saved, ...seated, pad, day, caption: caption || saved.caption }));
  updateJsonScript("look-up", (tables) => {
    const scoring = tables.scoring.map((round) => ({ ...round, aim: caption || round.aim }));
    return { ...tables, scoring, target, tiles };
  });
  Object.assign(main.dataset, { pad, game: start.game });
  document.title = document.title.replace(/^[^·]*/, () => `${start.game} `);

  for (const form of main.querySelectorAll("form[action]")) {
    form.setAttribute("action", form.getAttribute("action").replace(main.dataset.blank, pad));
  }
  for (const [seat, name] of seated.names.entries()) byId("last-trick").querySelectorAll("bdi")[seat].textContent = name;
  for (const suit of tiles) main.querySelector(".suits").append(main.querySelector(`[data-suit=${suit}]`));
  for (const rule of byId("rules").querySelectorAll("p:not(:has(*))")) rule.textContent = fill(rule.textContent, { target });
  byId("tiles").remove();
  byId("to-rules").href = "#rules";
  byId("change").href = setupAddressOf(start);
}

function updateJsonScript(id, change) {
  byId(id).textContent = JSON.stringify(change(JSON.parse(byId(id).textContent)));
}

/** Leaves for the game's real table once the server has it, or for Home if the game was discarded. */
function leaveOnceGone() {
  if (main.inert || (startOf(pad) && !model.arrivedAt(pad))) return;
  main.inert = true;
  location.replace((model.arrivedAt(pad) ?? "/") + location.hash);
}

if (startOf(pad)) fillIn(startOf(pad));
model.watch(leaveOnceGone);
byId("discard-game").addEventListener("click", () => discardGame(pad));
// After the set-up was changed, or a rematch was opened, Back must not show a stale page.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
stayAwake();
