// On a deleted game's page: moves on to the game that is begun in its place, or reloads if it is brought back.

import { main } from "../phone/page.js";
import { fetchPage } from "../phone/request.js";

const POLL_EVERY = 2_000;

async function poll() {
  try {
    const { dataset } = (await fetchPage(location.href)).page.querySelector("main");
    if (!("deleted" in dataset)) return location.reload();
    if (dataset.next) return location.replace(dataset.next);
  } catch (error) {
    console.warn(error);
  }
  setTimeout(poll, POLL_EVERY);
}

// A player who opens this page when there already is a next game stays. A table display moves on, as nobody taps it.
if (!main.dataset.next) setTimeout(poll, POLL_EVERY);
else if ("watching" in main.dataset) location.replace(main.dataset.next);
