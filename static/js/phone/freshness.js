// Tracks whether the page on screen is up to date with the server. It is in one of three states.
//
//   current   Nothing suggests that the server has changed.
//   told      The server has announced a version, which may differ from the page's.
//   unsure    The server may have changed in any way, so only a new page will tell.

import { isCachedCopy } from "./offline_cache.js";
import { main } from "./page.js";

let freshness = { state: isCachedCopy() ? "unsure" : "current" };

export const shownVersion = () => Number(main.dataset.version);

/** Returns the version that the server last announced, if the page is in the state "told". */
export const announcedVersion = () => freshness.version;

export function markAnnounced(version) {
  freshness = { state: "told", version };
}

export function markUnsure() {
  freshness = { state: "unsure" };
}

/** Notes that a page from the server was just shown. A later version that was announced still counts. */
export function markShown() {
  if (freshness.state !== "told" || freshness.version < shownVersion()) freshness = { state: "current" };
}

/** Runs `refresh`, after which the page is current, unless news came in the meantime. */
export async function whileRefreshing(refresh) {
  const before = freshness;
  await refresh();
  if (freshness === before) freshness = { state: "current" };
}

/** Returns whether a new page is needed. A lower version counts too, since restoring a backup takes it back. */
export function isStale() {
  if (!main.dataset.url) return false;
  return freshness.state === "unsure" || (freshness.state === "told" && freshness.version !== shownVersion());
}
