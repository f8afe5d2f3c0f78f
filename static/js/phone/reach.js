// What cannot work without the server is greyed out while that is out of reach, and says why if tapped.

import { labelOf, needsTheServer } from "./forms.js";
import { cachesPages } from "./offline_cache.js";
import { main } from "./page.js";
import { isInReach } from "./request.js";
import { isOffline, showMissed, wasJustHeard } from "./status.js";

/** With no copies of pages on the phone, any link would trade the pad for the browser's error page. */
function leavesThePad(link) {
  const staysHere = link.hash && link.pathname === location.pathname;
  const unkept = link.matches("[data-online]") || !cachesPages();
  return main.dataset.pad && unkept && link.origin === location.origin && !staysHere && !link.target;
}

export function greyOut() {
  // The other links of the sheet and the panel are answered by the pad's own script.
  const links = [...main.querySelectorAll(".bar a, #to-rules, #below a:not([data-opens]), a[data-online]")].filter(leavesThePad);
  const buttons = [...main.querySelectorAll("button")].filter(({ form, type }) => type === "submit" && form && needsTheServer(form));
  for (const control of [...links, ...buttons]) {
    if (isOffline()) control.setAttribute("aria-disabled", true);
    else control.removeAttribute("aria-disabled");
  }
}

export async function followIfInReach(event) {
  const link = event.target.closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || event.defaultPrevented || opensElsewhere || !leavesThePad(link) || wasJustHeard()) return;
  event.preventDefault();
  const [address, label] = [link.href, labelOf(link)];
  if (await isInReach({ patiently: true })) location.assign(address);
  else showMissed(label);
}
