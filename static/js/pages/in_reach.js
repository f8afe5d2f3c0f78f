// A form that gets no response leads away from the page, so these forms first check that the server answers.

import { isReachable } from "../phone/request.js";
import { isOffline } from "../phone/status.js";

/**
 * Makes a form call `otherwise` in place of being submitted, if the server is unreachable. Its button shows that it is
 * at work from the tap on, and stops unless the form is submitted or `otherwise` returns true.
 */
export function submitOnlyInReach(form, otherwise, { patiently } = {}) {
  const button = form.querySelector("button:not([type])");
  let inReach = false;
  form.addEventListener("submit", async (event) => {
    if (inReach || event.defaultPrevented) return;
    event.preventDefault();
    event.stopPropagation();
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", true);
    inReach = (patiently || !isOffline()) && (await isReachable({ patiently }));
    if (inReach) form.requestSubmit();
    else if (!otherwise()) button.removeAttribute("aria-busy");
    inReach = false;
  });
  addEventListener("pageshow", () => button.removeAttribute("aria-busy"));
}
