// Writes a game's players and rules into a blank pad, before the pad's own script reads it.

import { stayAwake } from "../../pad/awake.js";
import "../../pad/menus.js";
import { byId, fill, listed, main } from "../../phone/page.js";

/** Fills the blank pad from a game's set-up. `setupAddress` is the URL of the form that changes that. */
export function fillIn(pad, { began, target, tiles, ...seated }, setupAddress) {
  const game = listed(seated.names);
  const day = began.toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  const caption = target && fill(main.dataset.race, { target });
  updateJsonScript("saved", (saved) => ({ ...saved, ...seated, pad, day, caption: caption || saved.caption }));
  updateJsonScript("look-up", (tables) => {
    const scoring = tables.scoring.map((round) => ({ ...round, aim: caption || round.aim }));
    return { ...tables, scoring, target, tiles };
  });
  Object.assign(main.dataset, { pad, game });
  document.title = document.title.replace(/^[^·]*/, () => `${game} `);

  for (const form of main.querySelectorAll("form[action]")) {
    form.setAttribute("action", form.getAttribute("action").replace(main.dataset.blank, pad));
  }
  for (const [seat, name] of seated.names.entries()) byId("last-trick").querySelectorAll("bdi")[seat].textContent = name;
  for (const suit of tiles) main.querySelector(".suits").append(main.querySelector(`[data-suit=${suit}]`));
  for (const rule of byId("rules").querySelectorAll("p:not(:has(*))")) rule.textContent = fill(rule.textContent, { target });
  byId("tiles").remove();
  byId("to-rules").href = "#rules";
  byId("change").href = setupAddress;
}

/** Replaces the value in one of the page's JSON scripts with what `change` makes of it. */
export function updateJsonScript(id, change) {
  byId(id).textContent = JSON.stringify(change(JSON.parse(byId(id).textContent)));
}

// After the set-up was changed, or a rematch was opened, Back must not show a stale page.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
stayAwake();
