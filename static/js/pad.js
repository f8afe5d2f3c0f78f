// On a table's pages: follows its entries, and goes on to its rematch.

import { stayAwake } from "./pad/awake.js";
import { isBusy } from "./pad/busy.js";
import "./pad/menus.js";
import { listen } from "./pad/stream.js";
import * as model from "./phone/model.js";
import { byId, main } from "./phone/page.js";
import { heard } from "./phone/sender.js";
import { showConnection } from "./phone/status.js";
import { load } from "./phone/storage.js";

// Whoever opens a game that already has its rematch is looking back, unless they only pass it on the way.
const ON_THE_WAY = "#following";
let following = !main.dataset.rematch || location.hash === ON_THE_WAY;
if (location.hash === ON_THE_WAY) history.replaceState(null, "", location.pathname);

function followRematch() {
  if (!following || !main.dataset.rematch || isBusy()) return;
  following = false;
  location.assign(main.dataset.rematch + ON_THE_WAY);
}

/** To History as it was left, if that is where this game was opened. */
function pointBack() {
  const [pad, href, ariaLabel] = load("came from") ?? [];
  if (pad === location.pathname) Object.assign(main.querySelector(".bar > a"), { href, ariaLabel });
}

// Nobody is at hand to tap a table display, so it goes on to the latest game by itself.
if (byId("display")?.offsetParent && main.dataset.rematch) location.replace(main.dataset.rematch);
model.watch(followRematch);
model.watch(pointBack);
stayAwake();
listen(main.dataset, heard, showConnection);
