// What an evening's pages and its pads share.

import { load, save } from "../phone/storage.js";

const SPREAD_OVER = 1_500;
const KEY = "own pad";

/** The one that this phone was last sent to at that evening, and so is to be led on from. */
export const ownPad = (evening) => (load(KEY)?.evening === evening ? load(KEY).pad : undefined);

export const eveningOf = (pad) => (load(KEY)?.pad === pad ? load(KEY).evening : undefined);

export const setOwnPad = (evening, pad) => save(KEY, { evening, pad });

/** A whole room hears of a change at once, and must not ask about it in the same instant. */
export function atLeisure(act) {
  let latest, timer;
  return (version) => {
    latest = version;
    timer ??= setTimeout(() => {
      timer = undefined;
      act(latest);
    }, Math.random() * SPREAD_OVER);
  };
}
