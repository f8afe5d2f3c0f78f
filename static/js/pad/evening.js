// On the pad of an evening's table: leads back to the evening when this phone's seat is elsewhere.

import * as model from "../phone/model.js";
import { byId, main } from "../phone/page.js";
import { ask } from "../phone/request.js";
import { isBusy } from "./busy.js";
import { atLeisure, ownPad, setOwnPad } from "./seating.js";
import { listen } from "./stream.js";

const { evening, pad } = main.dataset;
const poll = `${evening}/version`;
let known, elsewhere;

async function look(version) {
  if (version === known) return;
  try {
    const answer = await ask(poll);
    // If it was called off, its page says so.
    const seated = answer.status === 404 ? { version } : await answer.json();
    known = seated.version;
    elsewhere = seated.pad !== pad;
    if (!elsewhere) setOwnPad(evening, pad);
    leadOn();
  } catch (error) {
    console.warn(error);
  }
}

/** Whoever opened another table's pad, or an earlier game, is only looking. */
function leadOn() {
  const moved = elsewhere && ownPad(evening) === pad;
  byId("moved").hidden = !(moved && isBusy());
  if (!moved || isBusy()) return;
  setOwnPad(evening, undefined);
  location.assign(evening);
}

model.watch(leadOn);
listen({ stream: `${evening}/stream`, poll }, atLeisure(look), () => {});
