// Helpers shared by an evening's pages and its pads: this phone's own table, and spreading out requests.

import { load, save } from "../phone/storage.js";

const SPREAD_OVER = 1_500;
const KEY = "own pad";

/** Returns the pad that this phone was last sent to at the evening, which it must leave when its seat moves. */
export const ownPad = (evening) => (load(KEY)?.evening === evening ? load(KEY).pad : undefined);

/** Returns the evening's URL, if this is the pad that the evening last sent this phone to. */
export const eveningOf = (pad) => (load(KEY)?.pad === pad ? load(KEY).evening : undefined);

export const setOwnPad = (evening, pad) => save(KEY, { evening, pad });

/**
 * Wraps `act` to run after a short random delay, with the latest version. Every phone at an evening is notified at
 * once, and they must not all make a request in the same instant.
 */
export function withJitter(act) {
  let latest, timer;
  return (version) => {
    latest = version;
    timer ??= setTimeout(() => {
      timer = undefined;
      act(latest);
    }, Math.random() * SPREAD_OVER);
  };
}
