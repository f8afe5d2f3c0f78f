// Putting a page from the server on screen without disturbing whoever is using it.

import * as draft from "./draft.js";
import { morph } from "./morph.js";
import { labelsOf } from "./outbox.js";
import { preview } from "./preview.js";
import { announcing } from "./speech.js";

const APPLAUSE = 1_500;

export const main = document.querySelector("main");

export function showDraft() {
  const form = draft.formIn(main);
  if (!form) return;
  draft.show(form);
  preview(form);
}

export function dismissNotices() {
  for (const notice of main.querySelectorAll("[data-notice]")) notice.remove();
}

export function show(page) {
  const fresh = page.querySelector("main");
  const rematch = !main.dataset.rematch && fresh.dataset.rematch;
  const movedOn = fresh.dataset.scene !== main.dataset.scene;
  // A refusal stays until its reader acts, whatever others enter meanwhile.
  for (const notice of main.querySelectorAll("[data-notice]")) {
    const slot = page.getElementById(notice.parentNode.id);
    const outdated = movedOn && slot !== fresh; // It was about a form that has gone.
    if (slot && !outdated && !page.getElementById(notice.id)) slot.prepend(notice.cloneNode(true));
  }
  const focused = main.contains(document.activeElement) && document.activeElement;
  announcing(() => morph(main, fresh));
  document.title = page.title;
  if (main.dataset.url !== location.pathname + location.search) {
    history.replaceState(null, "", main.dataset.url);
  }
  showDraft();
  if (movedOn) scrollTo(0, 0);
  if (movedOn && document.getElementById("rematch")) applaud();
  // A keyboard must not be left on a control that has gone, or at the end of a finished round.
  if (focused && (!focused.isConnected || (movedOn && focused.closest(".thumb")))) {
    main.querySelector("[data-scene-heading]")?.focus({ preventScroll: true });
  }
  if (rematch) location.assign(rematch);
}

function applaud() {
  document.body.classList.add("applauding");
  setTimeout(() => document.body.classList.remove("applauding"), APPLAUSE);
}

/** Nobody is at hand to tap a table display, so it goes on to the latest game by itself. */
export function keepDisplayCurrent() {
  const onShow = document.getElementById("display")?.offsetParent;
  if (onShow && main.dataset.rematch) location.replace(main.dataset.rematch);
}

export function showUnsent(entries, reason = "") {
  const banner = document.getElementById("unsent");
  banner.hidden = entries.length === 0;
  banner.querySelector("b").textContent = labelsOf(entries);
  banner.querySelector("span").textContent = reason;
}

export function showConnection(state) {
  const badge = document.getElementById("connection");
  if (badge.className === state) return;
  Object.assign(badge, { hidden: false, className: state, textContent: badge.dataset[state] });
}
