// Games begun with no server in reach. Each is an entry that `starts` a table, with the fields of
// its set-up form. Until that is accepted, its other entries are addressed to a `pad` of our own.

import * as model from "./model.js";
import { askToPersist } from "./offline_cache.js";
import { byId, listed } from "./page.js";

const ACTION = "/offline/games";
const OURS = "/tables/offline-";

export const startOf = (pad) => model.entries().find((entry) => entry.starts && entry.pad === pad);

/** The game that this page's address names. */
export const padAskedFor = () => OURS + new URLSearchParams(location.search).get("game");

/** By seat, and `order` has the seats as they play. */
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

/** Where any game's pad opens. */
export function addressOf(pad) {
  const start = startOf(pad);
  if (!start) return pad;
  const { names, target } = setupOf(start);
  return `/offline/pads/${names.length}/${target ? "race" : "classic"}?game=${pad.slice(OURS.length)}`;
}

/** Where its players and rules can be changed. A refusal may have been about its group. */
export function setupAddressOf(start) {
  const group = !start.refusal && setupOf(start).group;
  return `/new?game=${start.pad.slice(OURS.length)}${group ? `&group=${group}` : ""}`;
}

/** It takes the place of the `settled` entries, and carries on the game of one that starts. */
export function begin(fields, label, settled = []) {
  const before = settled.find(({ starts }) => starts);
  const earlier = new URLSearchParams(before?.body);
  const id = before?.pad.slice(OURS.length) ?? model.newId();
  fields.set("nonce", id);
  fields.set("began", earlier.get("began") ?? new Date().toISOString());
  fields.set("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  if (earlier.has("after")) fields.set("after", earlier.get("after"));
  const body = fields.toString();
  const game = listed(setupOf({ body }).names);
  model.add({ action: ACTION, pad: OURS + id, starts: true, made: before?.made, body, label, game }, settled);
  askToPersist();
  location.assign(addressOf(OURS + id));
}

/** Asks first, since its scores are nowhere else. */
export function discardGame(pad) {
  if (confirm(byId("tray-words").dataset.discardGame)) model.discardGame(pad);
}
