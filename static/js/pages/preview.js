// Reads a sheet again as soon as a column is given another role, and comes back to the same columns.

import { byId } from "../phone/page.js";
import { load, save } from "../phone/storage.js";

const SCROLLED = "sheet scrolled";
const form = byId("columns");
const sheet = form?.querySelector(".scrolls");

// The arrow keys change a closed list at each step, so a keyboard's user presses the button instead.
let byKeyboard = false;
form?.addEventListener("keydown", () => (byKeyboard = true));
form?.addEventListener("pointerdown", () => (byKeyboard = false));
form?.addEventListener("change", () => byKeyboard || form.requestSubmit());
form?.addEventListener("submit", () => save(SCROLLED, { page: location.pathname, left: sheet.scrollLeft }));
if (load(SCROLLED)?.page === location.pathname) sheet?.scrollTo(load(SCROLLED).left, 0);
