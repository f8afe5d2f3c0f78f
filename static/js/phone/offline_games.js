// Games begun while the server is unreachable. Each is an entry that `starts` a table, with the fields of its set-up
// form. Until that is accepted, the game's other entries are addressed to a temporary `pad` URL.

import * as model from "./model.js";
import { askToPersist } from "./offline_cache.js";
import { byId, listed } from "./page.js";

const ACTION = "/offline/games";
const OFFLINE_PAD = "/tables/offline-";

/** Returns the entry that starts this pad's offline game, if there is one. */
export const startOf = (pad) => model.entries().find((entry) => entry.starts && entry.pad === pad);

/** Returns the temporary pad URL of the offline game that this page's query string names. */
export const padAskedFor = () => OFFLINE_PAD + new URLSearchParams(location.search).get("game");

/**
 * Returns the players and rules in an entry that starts a game. `names` is by seat, and `order` lists the seats in
 * playing order.
 */
export function setupOf({ body }) {
  const fields = new URLSearchParams(body);
  const rows = [...fields].filter(([name, typed]) => name.startsWith("names-") && typed.trim()).map(([name]) => name.slice(6));
  const turn = (seat) => Number(fields.get(`turns-${rows[seat]}`) ?? seat);
  return {
    names: rows.map((row) => fields.get(`names-${row}`).trim()),
    order: [...rows.keys()].sort((a, b) => turn(a) - turn(b)),
    guests: [...rows.keys()].filter((seat) => fields.has(`guest-${rows[seat]}`)),
    target: fields.get("mode") === "race" ? Number(fields.get("target").normalize("NFKC")) : null,
    tiles: fields.get("tiles").split(" "),
    dealer: fields.get("dealer"),
    group: fields.get("group"),
    began: new Date(fields.get("began")),
  };
}

/** Returns the URL that opens a game's pad: a blank pad for an offline game, or else the pad itself. */
export function addressOf(pad) {
  const start = startOf(pad);
  if (!start) return pad;
  const { names, target } = setupOf(start);
  return `/offline/pads/${names.length}/${target ? "race" : "classic"}?game=${pad.slice(OFFLINE_PAD.length)}`;
}

/**
 * Returns the URL of the form that changes an offline game's set-up. After a refusal it leaves out the group, which may
 * have been the cause.
 */
export function setupAddressOf(start) {
  const group = !start.refusal && setupOf(start).group;
  return `/new?game=${start.pad.slice(OFFLINE_PAD.length)}${group ? `&group=${group}` : ""}`;
}

/**
 * Begins an offline game from its set-up fields, and opens its pad. The new entry replaces the `settled` ones. If one
 * of those starts a game, this continues that game with the new set-up.
 */
export function begin(fields, label, settled = []) {
  const before = settled.find(({ starts }) => starts);
  const earlier = new URLSearchParams(before?.body);
  const id = before?.pad.slice(OFFLINE_PAD.length) ?? model.newId();
  fields.set("nonce", id);
  fields.set("began", earlier.get("began") ?? new Date().toISOString());
  fields.set("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  if (earlier.has("after")) fields.set("after", earlier.get("after"));
  const body = fields.toString();
  const game = listed(setupOf({ body }).names);
  model.add({ action: ACTION, pad: OFFLINE_PAD + id, starts: true, made: before?.made, body, label, game }, settled);
  askToPersist();
  location.assign(addressOf(OFFLINE_PAD + id));
}

/** Discards an offline game after asking the player, since its scores are stored nowhere else. */
export function discardGame(pad) {
  if (confirm(byId("tray-words").dataset.discardGame)) model.discardGame(pad);
}
