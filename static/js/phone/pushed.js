// Holds the latest pad that the server pushed down the stream.

import { cachePad } from "./offline_cache.js";
import { newId } from "./model.js";
import { byId, main } from "./page.js";
import { formToken, pageFrom } from "./request.js";

const WAIT_FOR = 1_500;

let latest, arrived;

/** Returns whether this page can show pushed pads: it is the pad itself, and not a round opened by its own URL. */
export const takesPads = () => Boolean(main.dataset.pad) && main.dataset.url === main.dataset.pad;

export const expectsPads = () => takesPads() && byId("connection").classList.contains("live");

export function storePushed(version, pad) {
  latest = { version, ...pad };
  arrived?.();
}

/** Returns the pushed pad, with this phone's own parts and tokens filled in, if it is at least this version. */
export function pushedSince(version) {
  if (!takesPads() || !latest?.html || latest.version < Math.max(version, main.dataset.version)) return undefined;
  const [token, nonce] = [formToken(), newId()];
  const tokens = { csrf: token && field("csrf_token", token), nonce: field("nonce", nonce) };
  const own = { group: byId("group")?.innerHTML, ...latest.own };
  const html = filled(filled(latest.html, own), tokens);
  if (html.includes("<!--csrf-->")) return undefined;
  const page = pageFrom(html);
  cachePad(page);
  return page;
}

const field = (name, value) => `<input type="hidden" name="${name}" value="${value}">`;

/** Replaces each <!--name--> marker in the HTML with the part of that name. */
const filled = (html, parts) => html.replace(/<!--([a-z ]+)-->/g, (marker, name) => parts[name] ?? marker);

/** Returns a promise that resolves once the stream has delivered this version, or after a short timeout. */
export function whenPushed(version) {
  return new Promise((resolve) => {
    arrived = () => latest?.version >= version && resolve();
    arrived();
    setTimeout(resolve, WAIT_FOR);
  });
}
