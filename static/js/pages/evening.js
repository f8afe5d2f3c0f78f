// On an evening's pages: follows it, and opens this phone's table once it has been read.

import { stayAwake } from "../pad/awake.js";
import { atLeisure, ownPad, setOwnPad } from "../pad/seating.js";
import { listen } from "../pad/stream.js";
import * as model from "../phone/model.js";
import { byId, main } from "../phone/page.js";
import { heard, heardOfChange } from "../phone/sender.js";
import { showConnection } from "../phone/status.js";

const READ_FOR = 3_000;
// A host may want to change the draw first, and stays by touching anything.
const HOST_READS_FOR = 8_000;

let opening, timer;

function openOwnPad() {
  const link = byId("own-pad");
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

/** Each table is opened once, so that Back stays here. */
function stay() {
  clearTimeout(timer);
  if (opening) setOwnPad(main.dataset.url, opening);
}

for (const touch of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(touch, ({ target }) => (byId("own-pad")?.matches("[data-host]") || target.closest?.("a")) && stay());
}
addEventListener("pagehide", () => clearTimeout(timer));
addEventListener("pageshow", ({ persisted }) => persisted && heardOfChange());
model.watch(openOwnPad);
stayAwake();
listen(main.dataset, byId("wall") ? heard : atLeisure(heard), showConnection);
