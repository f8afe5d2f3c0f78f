// Counts down the time that is left in an evening's sitting.

import * as model from "../phone/model.js";
import { isCachedCopy } from "../phone/offline_cache.js";
import { byId } from "../phone/page.js";

let serverTime;
let ahead = 0; // How far this device's clock is ahead of the server's.

function draw() {
  const clock = byId("clock");
  if (!clock) return;
  if (clock.dataset.now !== serverTime && !isCachedCopy()) ahead = Date.now() - clock.dataset.now;
  serverTime = clock.dataset.now;
  const seconds = Math.ceil((clock.dataset.ends - Date.now() + ahead) / 1000);
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.querySelector("b").textContent = seconds > 0 ? left : clock.dataset.over;
}

export function runClock() {
  model.watch(draw);
  setInterval(draw, 1_000);
}
