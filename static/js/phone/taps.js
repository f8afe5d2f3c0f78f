// The second half of a double tap must not make the next move, or hit what has just appeared.

import { main } from "./page.js";
import { load, save } from "./storage.js";

const WITHIN = 700;
const SAME_SPOT = 24;
const CONTROLS = "a, button, summary, label, input";
const KEY = "last tap"; // Stored, since a tap may lead to another page.

let places = new WeakMap();
let repeatable;

const placeOf = (control) => {
  const { x, y, width } = control.getBoundingClientRect();
  return `${Math.round(x)} ${Math.round(y)} ${Math.round(width)}`;
};

/** Cancels a click on a pad if it is the second half of an accidental double tap. */
export function blockDoubleTap(event) {
  const control = event.target.closest(CONTROLS);
  if (!control || !event.detail) return; // A keyboard's click has no detail.
  const last = load(KEY);
  const tap = { x: event.clientX, y: event.clientY, at: Date.now(), sends: control.type === "submit" };
  const again = last && tap.at - last.at < WITHIN && Math.hypot(tap.x - last.x, tap.y - last.y) <= SAME_SPOT;
  const appeared = places.get(control) !== placeOf(control);
  const repeats = control === repeatable;

  if (again && !repeats && main.dataset.pad && (appeared || (tap.sends && last.sends))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    control.animate({ opacity: [0.4, 1] }, WITHIN / 2);
    save(KEY, { ...last, at: tap.at });
    return;
  }
  save(KEY, tap);
  repeatable = control.matches("[data-repeats]") ? control : null;
  places = new WeakMap([...document.querySelectorAll(CONTROLS)].map((other) => [other, placeOf(other)]));
}

/** Forgets the last tap. After a key press, the next tap is not part of a double tap. */
export const forgetTap = () => save(KEY, null);
