// On every page: stores what was tapped, sends it, and shows any entry that was refused.

import { adoptEarlierEntries } from "./phone/earlier.js";
import { drawMoves, submitEntry } from "./phone/forms.js";
import { startCaching } from "./phone/offline_cache.js";
import { readdressOfflineGames, watch } from "./phone/model.js";
import { followIfReachable, greyOut } from "./phone/reach.js";
import { onUnknownChange, sync } from "./phone/sender.js";
import { drawStatus, showMissed } from "./phone/status.js";
import { forgetTap, blockDoubleTap } from "./phone/taps.js";
import { noteTotals } from "./phone/totals.js";
import { drawTray, tapNotice } from "./phone/tray.js";
import { discardByTap, drawTyped, forgetDeliveredDrafts, noteSent, noteTyped } from "./phone/typed.js";

addEventListener("click", blockDoubleTap, { capture: true });
addEventListener("keydown", forgetTap);
addEventListener("click", tapNotice);
addEventListener("click", discardByTap);
addEventListener("click", followIfReachable);
// Drawing in the middle of a tap on a tick box would put the box back as it was.
addEventListener("click", ({ target }) => target.matches("input") || showMissed());
addEventListener("input", noteTyped);
addEventListener("submit", submitEntry);
addEventListener("submit", noteSent);
addEventListener("online", sync);
// Another tab made an entry, and may be closed before it sends it, or had an entry accepted.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith("entry ")) (newValue ? sync : onUnknownChange)();
});

adoptEarlierEntries();
readdressOfflineGames();
forgetDeliveredDrafts();
// The tray is drawn first, because the status makes room for the links that it puts in the top strip.
for (const draw of [drawTray, drawStatus, drawMoves, drawTyped, greyOut, noteTotals]) watch(draw);
sync();
// A watcher has no cookie, and so no pages to cache.
if (!/^\/(watch|board|wall)\//.test(location.pathname)) startCaching("/service-worker.js");
