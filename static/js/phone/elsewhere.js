// One line for each other game that has something unsaved on this phone, with a link to that game.

import * as model from "./model.js";
import { morphChildren } from "./morph.js";
import { addressOf } from "./offline_games.js";
import { byId, copyOf, main, say } from "./page.js";
import { waitsBehindARound } from "./sender.js";

/** Returns whether the page on screen belongs to this pad's game. */
export const isHere = (pad) => pad === main.dataset.pad || location.pathname.startsWith(pad);

/**
 * Draws a link to each other game with something unsaved. `somePutAside` adds a line that brings back this game's
 * postponed problems.
 */
export function drawElsewhere(somePutAside) {
  const drafts = Object.entries(model.drafts()).map(([action, { game }]) => ({ pad: model.padOf(action), game }));
  const stuck = model.entries().filter((entry) => entry.refusal || waitsBehindARound(entry));
  const games = new Map([...drafts, ...stuck].map(({ pad, game = "" }) => [pad, game]));
  const links = [...games]
    .filter(([pad]) => !isHere(pad))
    .map(([pad, game]) => say(Object.assign(copyOf("other-game"), { href: addressOf(pad) }), { game }));
  morphChildren(byId("elsewhere"), somePutAside ? [copyOf("put-aside"), ...links] : links);
}
