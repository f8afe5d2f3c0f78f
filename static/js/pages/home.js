// Lists the games that began on this phone and have not reached the server.

import { askToPersist } from "../phone/offline_cache.js";
import * as model from "../phone/model.js";
import { morphChildren } from "../phone/morph.js";
import { addressOf, setupOf } from "../phone/offline_games.js";
import { byId, element, main } from "../phone/page.js";
import { save } from "../phone/storage.js";

function row(start) {
  const began = setupOf(start).began.toLocaleString(document.documentElement.lang, { dateStyle: "long", timeStyle: "short" });
  const lines = [element("span", { class: "quiet" }, began), element("bdi", {}, start.game)];
  return element("li", {}, element("a", { class: "game", href: addressOf(start.pad) }, lines));
}

model.watch(() => {
  const starts = model.entries().filter(({ starts }) => starts);
  const section = byId("offline-games");
  const heading = element("h2", { class: "inset" }, section.dataset.heading);
  section.hidden = starts.length === 0;
  morphChildren(section, section.hidden ? [] : [heading, element("ul", { class: "card games" }, starts.reverse().map(row))]);
});

save("came from", null);
if ("hasGroup" in main.dataset) askToPersist();
