// On the pad of an evening's table: returns to the evening's page when this phone's seat moves to another table, and
// lets the host see that the phone is connected.

import * as model from "../phone/model.js";
import { byId, main } from "../phone/page.js";
import { fetchWithTimeout } from "../phone/request.js";
import { isBusy } from "./busy.js";
import { withJitter, ownPad, setOwnPad } from "./seating.js";
import { listen } from "./stream.js";

const { evening, pad } = main.dataset;
const SIGN_OF_LIFE_EVERY = 10_000;
const poll = `${evening}/version`;
const hasEntries = () => model.entries().some((entry) => entry.pad === pad);
// Somebody who opens a pad that has an entry left over has come to see what became of it.
const cameForAnEntry = hasEntries();
let known, elsewhere;

/** Asks the server which table this phone now sits at, unless this version of the evening is already known. */
async function checkSeat(version) {
  if (version === known) return;
  try {
    const answer = await fetchWithTimeout(poll);
    // If the evening was called off, its own page says so.
    const seated = answer.status === 404 ? { version } : await answer.json();
    known = seated.version;
    elsewhere = seated.pad !== pad;
    if (!elsewhere) setOwnPad(evening, pad);
    followSeat();
  } catch (error) {
    console.warn(error);
  }
}

/**
 * Goes to the evening's page if this phone's seat has moved. It shows a notice instead while the player is busy, or
 * until the entry that they came for is settled. Somebody who opened another table's pad, or an earlier game, is only
 * looking and stays.
 */
function followSeat() {
  const moved = elsewhere && ownPad(evening) === pad;
  const stays = isBusy() || (cameForAnEntry && hasEntries());
  byId("moved").hidden = !(moved && stays);
  if (!moved || stays) return;
  setOwnPad(evening, undefined);
  location.assign(evening);
}

// A stream whose Wi-Fi has died looks open to the server for minutes, so it is no sign of life.
setInterval(() => document.hidden || fetchWithTimeout(main.dataset.poll).catch(console.warn), SIGN_OF_LIFE_EVERY);
model.watch(followSeat);
// Ask at once, so that the phone knows this pad as its own even if the Wi-Fi dies in the next second.
checkSeat(null);
listen({ stream: `${evening}/stream`, poll }, withJitter(checkSeat), () => {});
