// The latest pad that came down the stream.

import { cachePad } from "./offline_cache.js";
import { newId } from "./model.js";
import { byId, main } from "./page.js";
import { formToken, pageFrom } from "./request.js";

const WAIT_FOR = 1_500;

let latest, arrived;

/** On the pad itself, and not in a round that was opened by its address. */
export const takesPads = () => Boolean(main.dataset.pad) && main.dataset.url === main.dataset.pad;

export const expectsPads = () => takesPads() && byId("connection").classList.contains("live");

export function keepPushed(version, pad) {
  latest = { version, ...pad };
  arrived?.();
}

/** A pad of that version or a later one, with this phone's own parts and tokens filled in. */
export function pushedSince(version) {
  if (!takesPads() || !latest?.html || latest.version < Math.max(version, main.dataset.version)) return undefined;
  const [token, nonce] = [formToken(), newId()];
  const tokens = { csrf: token && field("csrf_token", token), nonce: field("nonce", nonce) };
  const html = filled(filled(latest.html, latest.own), tokens);
  if (html.includes("<!--csrf-->")) return undefined;
  const page = pageFrom(html);
  cachePad(page);
  return page;
}

const field = (name, value) => `<input type="hidden" name="${name}" value="${value}">`;

const filled = (html, parts) => html.replace(/<!--([a-z ]+)-->/g, (marker, name) => parts[name] ?? marker);

/** Until the stream has told of that version, or has had its chance to. */
export function whenPushed(version) {
  return new Promise((resolve) => {
    arrived = () => latest?.version >= version && resolve();
    arrived();
    setTimeout(resolve, WAIT_FOR);
  });
}
