// On an evening's pages: keeps them up to date, and opens this phone's table after a pause to read the draw.

import { stayAwake } from "../pad/awake.js";
import { withJitter, ownPad, setOwnPad } from "../pad/seating.js";
import { listen } from "../pad/stream.js";
import * as model from "../phone/model.js";
import { isCachedCopy } from "../phone/offline_cache.js";
import { byId, main } from "../phone/page.js";
import { onVersion, onUnknownChange } from "../phone/sender.js";
import { showConnection } from "../phone/status.js";
import { runClock } from "./clock.js";

const READ_FOR = 3_000;
// A host may want to change the draw first, and stays by touching anything.
const HOST_READS_FOR = 8_000;
const CONNECTIONS_EVERY = 10_000;

let opening, timer;

/** Starts the countdown to opening this phone's table, unless it has been opened before. */
function openOwnPad() {
  // A cached copy may show an earlier sitting's table.
  const link = isCachedCopy() ? null : main.querySelector("#own-pad[data-opens-itself]");
  if (link?.pathname === opening) return;
  clearTimeout(timer);
  opening = link?.pathname;
  if (!opening || ownPad(main.dataset.url) === opening) return;
  timer = setTimeout(go, "host" in link.dataset ? HOST_READS_FOR : READ_FOR);
}

function go() {
  stay();
  location.assign(opening);
}

/** Cancels the countdown and records the table as opened. Each table is opened only once, so that Back stays here. */
function stay() {
  clearTimeout(timer);
  if (opening) setOwnPad(main.dataset.url, opening);
}

for (const touch of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(touch, ({ target }) => (byId("own-pad")?.matches("[data-host]") || target.closest?.("a")) && stay());
}
addEventListener("pagehide", () => clearTimeout(timer));
addEventListener("pageshow", ({ persisted }) => persisted && onUnknownChange());
model.watch(openOwnPad);
stayAwake();
runClock();
// Which tables are connected changes without a new version.
setInterval(() => main.querySelector(".reach") && !document.hidden && onUnknownChange(), CONNECTIONS_EVERY);
listen(main.dataset, byId("wall") ? onVersion : withJitter(onVersion), showConnection);
