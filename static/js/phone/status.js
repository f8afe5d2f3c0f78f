// The strip at the top of the page: what is waiting to be sent, and whether the server is reachable.

import { isCachedCopy } from "./offline_cache.js";
import * as model from "./model.js";
import { byId, fill, main, write } from "./page.js";

const SLOW = 1_000;
const JUST_NOW = 5_000;
const flags = document.documentElement;

let connection = "";
let heardAt = isCachedCopy() ? 0 : Date.now();
let timer;
let trouble, missed;

// A cached copy opens before the server has been asked, so it admits to being one only if no answer comes soon.
setTimeout(() => isCachedCopy() && showConnection("offline"), SLOW);

export const isOffline = () => connection === "offline";

/**
 * Returns whether the server answered in the last few seconds. A connection can die silently, so nothing older shows
 * that it is reachable.
 */
export const wasJustHeard = () => navigator.onLine && !isOffline() && Date.now() - heardAt < JUST_NOW;

/** Returns the temporary messages for the player: the server's `trouble`, and a `missed` action. Neither is stored. */
export const remarks = () => ({ trouble, missed });

/**
 * Shows the connection's state: "live", "polling" or "offline" from the stream, or "reached" after any other response.
 */
export function showConnection(state) {
  if (state !== "offline") heardAt = Date.now();
  const now = state !== "reached" ? state : connection === "offline" ? "polling" : connection;
  if (now === connection) return;
  connection = now;
  model.changed();
}

/** Shows the server's explanation of why it cannot take entries for now. Without one, clears that message. */
export function showTrouble(said) {
  if (said === trouble) return;
  trouble = said;
  model.changed();
}

/** Shows that the action with this label needs the server. Without a label, clears that message. */
export function showMissed(label) {
  if (!label && !missed) return;
  missed = label && fill(byId("tray-words").dataset.outOfReach, { what: label });
  model.changed();
}

export function drawStatus() {
  const [unsent, badge] = [byId("unsent"), byId("connection")];
  const waiting = model.waiting();
  const offline = isOffline();
  const slowIn = waiting.length > 0 && !offline ? waiting[0].made + SLOW - Date.now() : 0;
  clearTimeout(timer);
  if (slowIn > 0) timer = setTimeout(drawStatus, slowIn);

  const what = waiting.map(({ label }) => label).join(", ");
  // Three labels do not fit on a pad, so a link to something unsaved replaces "Scores will be sent later".
  const sentLater = !byId("elsewhere").firstChild && unsent.dataset.idle;
  const idle = (offline && (unsent.dataset.idle ? sentLater : isCachedCopy() && unsent.dataset.kept)) || "";
  write(unsent, what ? fill(unsent.dataset[slowIn > 0 ? "sending" : "unsent"], { what }) : idle);
  flags.toggleAttribute("data-offline", offline);
  flags.toggleAttribute("data-waiting", waiting.some(({ pad }) => pad === main.dataset.pad));
  if (!badge) return;
  badge.className = connection;
  write(badge, badge.dataset[connection] ?? "");
}
