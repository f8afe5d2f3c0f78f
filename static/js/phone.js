// On every page: keeps what was tapped, sends it, and shows whatever needs a look.

import { adoptEarlierEntries } from "./phone/earlier.js";
import { drawMoves, enter } from "./phone/forms.js";
import { startKeeping } from "./phone/kept.js";
import { followArrivals, watch } from "./phone/model.js";
import { heard, sync } from "./phone/sender.js";
import { drawStatus } from "./phone/status.js";
import { forgetTap, guard } from "./phone/taps.js";
import { drawTray, settleByTap } from "./phone/tray.js";
import { forgetWhatArrived, handOver, noteTyped, restoreTyped } from "./phone/typed.js";

addEventListener("click", guard, { capture: true });
addEventListener("keydown", forgetTap);
addEventListener("click", settleByTap);
addEventListener("input", noteTyped);
addEventListener("submit", enter);
addEventListener("submit", handOver);
addEventListener("online", sync);
// Another tab made an entry, which it may not live to send, or had one accepted.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith("entry ")) (newValue ? sync : heard)();
});

adoptEarlierEntries();
followArrivals();
forgetWhatArrived();
for (const draw of [drawStatus, drawTray, drawMoves, restoreTyped]) watch(draw);
sync();
startKeeping();
