// The pocket pad's games, each under a storage key of its own. A game is a stored format, and holds:
//
//   id, began, date, zone         a UUID, and the moment, local date and time zone of its start
//   names, target, tiles, dealer  its set-up
//   rounds                        for each, its `rows` as the sheet has them, its trump `board`, and `anyway`
//   ended                         whether the players chose to end it early
//   latest                        the latest entry that changed a round, which Undo reverses
//   changed                       when it last changed, in milliseconds
//   result                        what the pad worked out from all that, so that Home need not know the rules

import { askToPersist } from "../phone/offline_cache.js";
import { byId } from "../phone/page.js";
import { isOnlyInMemory, load, loadWithPrefix, save } from "../phone/storage.js";
import { padPageOf } from "./pages.js";

const GAME = "game ";

export const findGame = (id) => load(GAME + id);

/** Returns every game, the latest first. */
export const everyGame = () => loadWithPrefix(GAME).map(([, game]) => game).sort((a, b) => b.began.localeCompare(a.began));

/** Stores a game as it is, and returns whether that worked. If it did not, the player is told. */
export function keepGame(game) {
  save(GAME + game.id, game);
  byId("not-stored").hidden = !isOnlyInMemory(GAME + game.id);
  return byId("not-stored").hidden;
}

export const changeGame = (game, changes) => keepGame({ ...game, ...changes, changed: Date.now() });

export const deleteGame = (id) => save(GAME + id, null);

/** Stores a game with this set-up, and opens its pad. It is a new game, unless `game` gives the one to change. */
export function openGame({ names, target, tiles, dealer }, game = newGame()) {
  const setup = { names, target, tiles, dealer };
  if (!changeGame(game, setup)) return;
  askToPersist();
  location.assign(padPageOf({ ...game, ...setup }));
}

export function newGame() {
  const began = new Date();
  const date = new Date(began - began.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { id: newUuid(), began: began.toISOString(), date, zone: Intl.DateTimeFormat().resolvedOptions().timeZone, rounds: [] };
}

/** Returns a random UUID. Browsers offer `crypto.randomUUID` only under HTTPS. */
export function newUuid() {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, (_, at) => (digits[at] % 16).toString(16));
}

/** Returns a game's players, each as { name, total, won }. */
export const playersOf = ({ names, result }) =>
  names.map((name, seat) => ({ name, total: result?.totals[seat] ?? 0, won: Boolean(result?.winners.includes(seat)) }));
