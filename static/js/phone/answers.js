// Reads the page with which the server answered an entry.

import { shownVersion } from "./freshness.js";
import { main } from "./page.js";
import { hasRows } from "./rows.js";
import { canShow } from "./screen.js";

// A refusal is stored with the table's version. This stands in when neither page has one.
const BEFORE_ANY_VERSION = -1;

export const padOfAnswer = (page) => page.querySelector("main").dataset.pad;

/**
 * Decides what to do with the answer's page: "show" it in place of this one, "follow" it to its own
 * address, or "ignore" it. Only the page on which an entry was tapped goes where its answer leads.
 */
export function useFor({ response, page }, entry, tappedHere) {
  if (response.ok && isThisPad(page) && canShow(page)) return "show";
  if (!tappedHere || (!response.ok && isDrawnFromModel(entry))) return "ignore";
  if (belongsHere(page) && canShow(page)) return "show";
  return response.ok ? "follow" : "ignore";
}

const isAtThisTable = (page) => Boolean(main.dataset.pad) && padOfAnswer(page) === main.dataset.pad;

const isThisPad = (page) => isAtThisTable(page) && page.querySelector("main").dataset.url === main.dataset.url;

const belongsHere = (page) => (main.dataset.pad ? isAtThisTable(page) : page.title === document.title);

/** Returns whether the pad draws this entry's refused values from the model, and not from the form that came back. */
const isDrawnFromModel = (entry) => hasRows(entry.body) || Boolean(entry.typed && main.dataset.pad);

/** Returns the refusal that the page reports, and removes it from the page, since the tray will show it. */
export function takeRefusal(page, entry) {
  const notice = page.querySelector("[data-refusal]");
  notice?.remove();
  const seen = entry.pad === main.dataset.pad ? shownVersion() : BEFORE_ANY_VERSION;
  return {
    reason: notice?.textContent.trim(),
    // A notice that offers its own choices is stored whole.
    html: notice?.querySelector("[data-discard]") ? notice.innerHTML : undefined,
    clash: notice?.hasAttribute("data-clash"),
    passing: notice?.hasAttribute("data-passing"),
    final: notice?.hasAttribute("data-final"),
    version: Math.max(seen, page.querySelector("main").dataset.version ?? BEFORE_ANY_VERSION),
  };
}
