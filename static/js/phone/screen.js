// Putting a page from the server on screen without disturbing whoever is using it.

import { refreshCache } from "./offline_cache.js";
import { morph } from "./morph.js";
import { byId, main } from "./page.js";
import { announcing } from "./speech.js";

const APPLAUSE = 1_500;

const assetsOf = (page) => [...page.head.querySelectorAll("link, script")].map((asset) => asset.outerHTML).join();
const TEXT_AT_FIRST = main.textContent;

/**
 * Returns whether a page can be shown without a reload, because it has this one's language, styles and scripts.
 * Another kind of page does not, nor does any page after an upgrade.
 */
export const canShow = (page) => assetsOf(page) === assetsOf(document) && page.documentElement.lang === document.documentElement.lang;

/** Returns whether a page is the same as this one was before any script changed it. */
export const saysTheSame = (page) => canShow(page) && page.querySelector("main").textContent === TEXT_AT_FIRST;

let shown = 0;

/** Returns how many pages have come from the server since this one was loaded. */
export const updates = () => shown;

/** Patches the screen to match a page from the server, then calls `redraw` to draw the phone's model over it. */
export function show(page, redraw) {
  const fresh = page.querySelector("main");
  const movedOn = fresh.dataset.scene !== main.dataset.scene;
  const focused = main.contains(document.activeElement) && document.activeElement;
  announcing(() => {
    morph(main, fresh);
    shown += 1;
    if (main.dataset.url && main.dataset.url !== location.pathname + location.search) {
      history.replaceState(null, "", main.dataset.url);
    }
    redraw();
  });
  document.title = page.title;
  if (movedOn) scrollTo(0, 0);
  if (movedOn && byId("rematch")) applaud();
  if (movedOn && byId("afterwards")) refreshCache(); // The cached Home must not offer to resume this game.
  // Keyboard focus must not be left on a control that has gone, or at the end of a finished turn.
  const lost = document.activeElement === document.body || (movedOn && document.activeElement.closest(".thumb"));
  if (focused && lost) (main.querySelector("[data-scene-heading]") ?? main.querySelector("h1")).focus({ preventScroll: true });
}

/** Keeps Rematch from taking a tap for a moment, since it has just appeared. */
export function applaud() {
  document.body.classList.add("applauding");
  setTimeout(() => document.body.classList.remove("applauding"), APPLAUSE);
}
