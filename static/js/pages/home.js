// Home: shows what this phone knows and the page does not, which is its offline games and its pads' latest totals.

import { askToPersist, isCachedCopy, whenReadyForOffline } from "../phone/offline_cache.js";
import * as model from "../phone/model.js";
import { morphChildren } from "../phone/morph.js";
import { addressOf, setupOf } from "../phone/offline_games.js";
import { byId, element, main } from "../phone/page.js";
import { showMissed } from "../phone/status.js";
import { save } from "../phone/storage.js";
import { totalsShown } from "../phone/totals.js";
import { gameRow, scoresOf } from "./game_rows.js";
import { submitOnlyInReach } from "./in_reach.js";

function offlineRow(start) {
  const { began, names } = setupOf(start);
  const when = began.toLocaleString(document.documentElement.lang, { dateStyle: "long", timeStyle: "short" });
  return gameRow(addressOf(start.pad), when, totalsShown(start.pad)?.players ?? names.map((name) => ({ name })));
}

function drawOfflineGames() {
  const starts = model.entries().filter(({ starts }) => starts);
  const section = byId("offline-games");
  const heading = element("h2", { class: "inset" }, section.dataset.heading);
  section.hidden = starts.length === 0;
  morphChildren(section, section.hidden ? [] : [heading, element("ul", { class: "card games" }, starts.reverse().map(offlineRow))]);
}

/** Shows each game as its pad last showed it, where that is newer than this page. */
function drawNewerTotals() {
  const [playing, latest] = [byId("playing"), byId("latest-games")];
  for (const link of main.querySelectorAll("a.game[data-version]")) {
    const shown = totalsShown(link.pathname);
    const isNewer = isCachedCopy() && Number(shown?.version) > link.dataset.version;
    if (!shown || !(isNewer || model.waiting().some(({ pad }) => pad === shown.pad))) continue;
    link.querySelector(".scores").replaceWith(scoresOf(shown.players));
    if (!playing.contains(link) || !shown.players.some(({ won }) => won)) continue;
    link.querySelector(".spread").lastElementChild.textContent = "";
    link.parentNode.querySelector(".sit")?.remove();
    latest.querySelector("ul").prepend(link.parentNode);
  }
  for (const list of [playing, latest]) list.hidden = !list.querySelector("li");
}

model.watch(drawOfflineGames);
model.watch(drawNewerTotals);
whenReadyForOffline(() => (byId("ready").hidden = false));
submitOnlyInReach(byId("join"), () => {
  showMissed(byId("join").querySelector("button").textContent);
  scrollTo(0, 0);
}, { patiently: true });
save("came from", null);
if ("hasGroup" in main.dataset) askToPersist();
