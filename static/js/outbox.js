// Entries that the server has not answered yet, oldest first. Each body holds its own request
// id, so sending one again can never make a second entry.

import { keys, load, save } from "./storage.js";

const PREFIX = "outbox ";

export const everyOutbox = () => keys(PREFIX).map((key) => outboxOf(key.slice(PREFIX.length)));

export const labelsOf = (entries) => entries.map(({ label }) => label).join(", ");

/** `pad` is the address of the table's pad. */
export function outboxOf(pad) {
  const waiting = () => load(PREFIX + pad, []);
  const keep = (wanted, ...added) => save(PREFIX + pad, [...waiting().filter(wanted), ...added]);
  return {
    pad,
    waiting,

    /** A round saved again before it was sent replaces the earlier try. Moves all count. */
    add: (entry) => keep(({ action }) => entry.move || action !== entry.action, entry),

    putBack: (entry) => save(PREFIX + pad, [entry, ...waiting()]),

    remove: (entry) => keep(({ action, body }) => action !== entry.action || body !== entry.body),

    /** Moves that were numbered to follow a refused one would land in the wrong place. */
    dropMoves() {
      const moves = waiting().filter(({ move }) => move);
      keep(({ move }) => !move);
      return moves;
    },
  };
}
