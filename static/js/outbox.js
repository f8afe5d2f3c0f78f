// Entries that the server has not answered yet, oldest first. Each body holds its own request
// id, so sending one again can never make a second entry.

import { load, save } from "./storage.js";

const key = `outbox ${document.querySelector("main").dataset.stream}`;

export const waiting = () => load(key, []);

export function add(entry) {
  // A round saved again before it was sent replaces the earlier try. Moves all count.
  const others = waiting().filter(({ action }) => entry.move || action !== entry.action);
  save(key, [...others, entry]);
}

export function remove(entry) {
  save(key, waiting().filter(({ action, body }) => action !== entry.action || body !== entry.body));
}

/** Moves that were numbered to follow a refused one would land in the wrong place. */
export function dropMoves() {
  const entries = waiting();
  save(key, entries.filter(({ move }) => !move));
  return entries.some(({ move }) => move);
}
