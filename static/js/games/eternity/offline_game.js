// Opens a game that was begun offline on a blank pad, until the server has it.

import * as model from "../../phone/model.js";
import { discardGame, padAskedFor, setupAddressOf, setupOf, startOf } from "../../phone/offline_games.js";
import { byId, main } from "../../phone/page.js";
import { fillIn } from "./blank.js";

const pad = padAskedFor();

/** Leaves for the game's real table once the server has it, or for Home if the game was discarded. */
function leaveOnceGone() {
  if (main.inert || (startOf(pad) && !model.arrivedAt(pad))) return;
  main.inert = true;
  location.replace((model.arrivedAt(pad) ?? "/") + location.hash);
}

if (startOf(pad)) fillIn(pad, setupOf(startOf(pad)), setupAddressOf(startOf(pad)));
model.watch(leaveOnceGone);
byId("discard-game").addEventListener("click", () => discardGame(pad));
