// While the server is unreachable, greys out the controls that need it, and explains why if one is tapped.

import { labelOf, needsTheServer } from "./forms.js";
import { cachesPages } from "./offline_cache.js";
import { main } from "./page.js";
import { isReachable } from "./request.js";
import { isOffline, showMissed, wasJustHeard } from "./status.js";

/** Returns whether a link leads from the pad to an uncached page, which offline would be the browser's error page. */
function leavesThePad(link) {
  const staysHere = link.hash && link.pathname === location.pathname && link.search === location.search;
  const uncached = link.matches("[data-online]") || !cachesPages();
  return main.dataset.pad && uncached && link.origin === location.origin && !staysHere && !link.target;
}

export function greyOut() {
  // The other links of the sheet and the panel are handled by the pad's own script.
  const links = [...main.querySelectorAll(".bar a, #to-rules, #below a:not([data-opens]), a[data-online]")].filter(leavesThePad);
  const buttons = [...main.querySelectorAll("button")].filter(({ form, type }) => type === "submit" && form && needsTheServer(form));
  for (const control of [...links, ...buttons]) {
    if (isOffline()) control.setAttribute("aria-disabled", true);
    else control.removeAttribute("aria-disabled");
  }
}

/** Follows a link that leaves the pad only after checking that the server is reachable. */
export async function followIfReachable(event) {
  const link = event.target.closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || event.defaultPrevented || opensElsewhere || !leavesThePad(link) || wasJustHeard()) return;
  event.preventDefault();
  const [address, label] = [link.href, labelOf(link)];
  if (await isReachable({ patiently: true })) location.assign(address);
  else showMissed(label);
}
