// The totals that each of the latest pads last showed. Home has no other way to know them while it is offline.

import { cachesPages } from "./offline_cache.js";
import { main } from "./page.js";
import { load, save } from "./storage.js";

const KEY = "totals shown";
const MOST_PADS = 50;

let noted;

/** Returns what this pad last showed: its `version`, and `players` with a name, a total and whether they won. */
export const totalsShown = (pad) => load(KEY)?.find((each) => each.pad === pad);

const playerOf = ({ parentNode: row, textContent: total }) =>
  ({ name: row.querySelector("bdi").textContent, total, won: Boolean(row.querySelector(".who .crown")) });

/** Stores the totals of the pad on screen, once it has been drawn. */
export function noteTotals() {
  queueMicrotask(() => {
    const { pad, version } = main.dataset;
    const shown = { pad, version, players: [...main.querySelectorAll("td.total")].map(playerOf) };
    if (!cachesPages() || !pad || shown.players.length === 0 || JSON.stringify(shown) === noted) return;
    noted = JSON.stringify(shown);
    save(KEY, [shown, ...(load(KEY) ?? []).filter((other) => other.pad !== pad)].slice(0, MOST_PADS));
  });
}
