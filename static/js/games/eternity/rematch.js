// Begins a rematch on this phone when the server is unreachable.

import { cachesPages } from "../../phone/offline_cache.js";
import * as model from "../../phone/model.js";
import { addressOf, begin } from "../../phone/offline_games.js";
import { byId, element } from "../../phone/page.js";

const isOffline = () => cachesPages() && document.documentElement.hasAttribute("data-offline");

export function drawRematch() {
  const [ended, button] = [byId("ended"), byId("offline-rematch")];
  if (isOffline()) byId("rematch")?.querySelector("button").removeAttribute("aria-disabled");
  if (!isOffline()) button?.remove();
  else if (!button && ended?.dataset.rematch) ended.append(element("button", { type: "button", class: "main", id: "offline-rematch" }, ended.dataset.rematch));
}

/** Handles a tap on Rematch while offline, by beginning the game on this phone or opening the one already begun. */
export function rematchOffline(event, { pad, names, order, guests, group, target, tiles, dealer }) {
  const button = event.target.closest("#offline-rematch, #rematch button");
  if (!button || !isOffline() || event.defaultPrevented) return;
  event.preventDefault();
  const after = pad.split("/")[2];
  const begun = model.entries().find(({ starts, body }) => starts && new URLSearchParams(body).get("after") === after);
  if (begun) return location.assign(addressOf(begun.pad));

  const fields = new URLSearchParams({ after, group, dealer, tiles: tiles.join(" "), mode: target ? "race" : "classic" });
  if (target) fields.set("target", target);
  for (const [seat, name] of names.entries()) {
    fields.set(`names-${seat}`, name);
    fields.set(`turns-${seat}`, order.indexOf(seat) + 1);
    if (guests.includes(seat)) fields.set(`guest-${seat}`, "y");
  }
  begin(fields, button.textContent);
}
