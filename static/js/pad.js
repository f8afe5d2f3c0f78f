// On a table's pages: listens for new entries, and moves on to the rematch when one starts.

import { stayAwake } from "./pad/awake.js";
import { isBusy } from "./pad/busy.js";
import "./pad/menus.js";
import { listen } from "./pad/stream.js";
import * as model from "./phone/model.js";
import { byId, main } from "./phone/page.js";
import { onVersion } from "./phone/sender.js";
import { showConnection } from "./phone/status.js";
import { load } from "./phone/storage.js";

// Somebody who opens a game that already has a rematch wants to see that game, so they stay on it. The exception is a
// phone that is passing through on its way along the chain.
const ON_THE_WAY = "#following";
let following = !main.dataset.rematch || location.hash === ON_THE_WAY;
if (location.hash === ON_THE_WAY) history.replaceState(null, "", location.pathname);

function followRematch() {
  if (!following || !main.dataset.rematch || isBusy()) return;
  following = false;
  location.assign(main.dataset.rematch + ON_THE_WAY);
}

/** Points the back link at the same page of History, if that is where this game was opened from. */
function pointBack() {
  const [pad, href, ariaLabel] = load("came from") ?? [];
  if (pad === location.pathname) Object.assign(main.querySelector(".bar > a"), { href, ariaLabel });
}

// Nobody is there to tap a table display, so it moves on to the latest game by itself.
if (byId("display")?.offsetParent && main.dataset.rematch) location.replace(main.dataset.rematch);
model.watch(followRematch);
model.watch(pointBack);
stayAwake();
listen(main.dataset, onVersion, showConnection);
