// A phone that slept through a new draw wakes on a table that is gone. Its evening knows where it sits.

import { eveningOf, setOwnPad } from "../pad/seating.js";

const evening = eveningOf(location.pathname);
if (evening) {
  setOwnPad(evening, undefined);
  location.replace(evening);
}
