// A phone that slept through a new draw wakes on a table that is gone. This sends it to the evening's page, which knows
// its new seat.

import { eveningOf, setOwnPad } from "../pad/seating.js";

const evening = eveningOf(location.pathname);
if (evening) {
  setOwnPad(evening, undefined);
  location.replace(evening);
}
