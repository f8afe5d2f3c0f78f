// The view: which round is being entered, and where the cursor is. It holds no scores, so it is not stored. A round
// that is opened for correction is in the URL, so that Back closes it.

// If the table moves on between a player's two taps, the second still belongs to the same round.
const MID_ENTRY = 4_000;

const AT_REST = {
  cursor: null, // The box that takes the next number: a seat and a field.
  aimed: null, // The cursor as the player last placed it by hand.
  busy: false, // Whether the player has tapped a box or a key since they last saved or closed.
  keys: "", // "more" or "last", while those keys are in place of the usual ones.
  explained: null, // The score last entered or tapped: a seat, and a round unless it is the total.
  objection: null, // Why the last tap was rejected.
};

/** The current view. `round` is the number of the round being entered, if any. */
export const view = { round: null, ...AT_REST };

let heldUntil = 0;

/** Returns the number of the round that the URL has opened, if any. */
export const opened = () => Number(location.hash.match(/^#round-(\d{1,4})$/)?.[1]) || undefined;

/** Marks a round as opened, in the URL. */
export function open(round) {
  history[opened() ? "replaceState" : "pushState"](null, "", `#round-${round}`);
}

/** Resets the view, and makes this the round being entered. */
export function turnTo(round) {
  heldUntil = 0;
  Object.assign(view, AT_REST, { round });
}

/** Takes the opened round out of the URL, and resets the view. */
export function close() {
  if (opened()) history.replaceState(null, "", location.pathname + location.search);
  turnTo(null);
}

export const isMidEntry = () => Date.now() < heldUntil;

/** Keeps the view on its round for a few seconds, and then calls `thenRedraw`. */
export function holdRound(thenRedraw) {
  heldUntil = Date.now() + MID_ENTRY;
  setTimeout(thenRedraw, MID_ENTRY + 1);
}
