// On every page: keeps what was tapped, sends it, and shows whatever needs a look.

import { adoptEarlierEntries } from "./phone/earlier.js";
import { drawMoves, enter } from "./phone/forms.js";
import { startCaching } from "./phone/offline_cache.js";
import { followArrivals, watch } from "./phone/model.js";
import { followIfInReach, greyOut } from "./phone/reach.js";
import { heardOfChange, sync } from "./phone/sender.js";
import { drawStatus, showMissed } from "./phone/status.js";
import { forgetTap, guard } from "./phone/taps.js";
import { drawTray, settleByTap } from "./phone/tray.js";
import { discardByTap, drawTyped, forgetWhatArrived, noteSent, noteTyped } from "./phone/typed.js";

addEventListener("click", guard, { capture: true });
addEventListener("keydown", forgetTap);
addEventListener("click", settleByTap);
addEventListener("click", discardByTap);
addEventListener("click", followIfInReach);
// Drawing in the middle of a tap on a tick box would put the box back as it was.
addEventListener("click", ({ target }) => target.matches("input") || showMissed());
addEventListener("input", noteTyped);
addEventListener("submit", enter);
addEventListener("submit", noteSent);
addEventListener("online", sync);
// Another tab made an entry, which it may not live to send, or had one accepted.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith("entry ")) (newValue ? sync : heardOfChange)();
});

adoptEarlierEntries();
followArrivals();
forgetWhatArrived();
for (const draw of [drawStatus, drawTray, drawMoves, drawTyped, greyOut]) watch(draw);
sync();
startCaching();
