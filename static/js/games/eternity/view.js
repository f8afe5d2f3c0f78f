// Where this phone is looking. None of it is a value, so none of it is stored. A correction is in
// the address, for Back.

// If the table moves on between a player's two taps, the second still belongs to the same round.
const MID_ENTRY = 4_000;

const AT_REST = {
  cursor: null, // The box that takes the next number: a seat and a field.
  aimed: null, // The cursor, as the player last placed it by hand.
  busy: false, // They have tapped a box or a key since they last saved or closed.
  keys: "", // "more" or "last", while those keys are in place of the usual ones.
  explained: null, // The score last entered or tapped: a seat, and a round unless it is the total.
  objection: null, // Why the last tap was not taken.
};

/** `round` is the one that has its boxes on show. */
export const view = { round: null, ...AT_REST };

let heldUntil = 0;

export const opened = () => Number(location.hash.match(/^#round-(\d{1,4})$/)?.[1]) || undefined;

export function open(round) {
  history[opened() ? "replaceState" : "pushState"](null, "", `#round-${round}`);
}

export function turnTo(round) {
  heldUntil = 0;
  Object.assign(view, AT_REST, { round });
}

export function close() {
  if (opened()) history.replaceState(null, "", location.pathname + location.search);
  turnTo(null);
}

export const isMidEntry = () => Date.now() < heldUntil;

export function hold(thenRedraw) {
  heldUntil = Date.now() + MID_ENTRY;
  setTimeout(thenRedraw, MID_ENTRY + 1);
}
