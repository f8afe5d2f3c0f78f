// A deleted game's page goes on to the game that is begun in its place, or comes back to life.

import { main } from "../phone/page.js";
import { askForPage } from "../phone/request.js";

const LOOK_EVERY = 2_000;

async function look() {
  try {
    const { dataset } = (await askForPage(location.href)).page.querySelector("main");
    if (!("deleted" in dataset)) return location.reload();
    if (dataset.next) return location.replace(dataset.next);
  } catch (error) {
    console.warn(error);
  }
  setTimeout(look, LOOK_EVERY);
}

// A player who opens it once there is a next game is looking back. Nobody taps a table display.
if (!main.dataset.next) setTimeout(look, LOOK_EVERY);
else if ("watching" in main.dataset) location.replace(main.dataset.next);
