// The set-up form. It begins a game on this phone when the server is unreachable, and changes a game begun that way.

import { cachesPages } from "../phone/offline_cache.js";
import * as model from "../phone/model.js";
import { begin, padAskedFor, setupOf, startOf } from "../phone/offline_games.js";
import { byId, main } from "../phone/page.js";
import { forgetTyped } from "../phone/typed.js";
import { submitOnlyInReach } from "./in_reach.js";
import { form } from "./seating.js";
import { checkedFields, fillIn } from "./setup_checks.js";

/** Begins or changes the game on this phone. Returns false if the form is invalid. */
function beginHere() {
  const changing = startOf(padAskedFor());
  const fields = checkedFields(changing && model.hasUnsentRounds(changing.pad) && setupOf(changing));
  if (!fields) return false;
  forgetTyped(form);
  begin(fields, byId("limits").dataset.label, changing ? [changing] : []);
  return true;
}

function changeOfflineGame(start) {
  fillIn(setupOf(start));
  for (const link of main.querySelectorAll("#for-group a")) link.search += `&game=${new URLSearchParams(location.search).get("game")}`;
  byId("other-games")?.remove();
  form.addEventListener("submit", (event) => {
    if (!startOf(start.pad)) return; // It has reached the server meanwhile.
    event.preventDefault();
    event.stopPropagation();
    beginHere();
  });
}

// A cached page is opened many times, and with one nonce the server would take every game for the same request.
if (cachesPages()) form.elements.nonce.value = model.newId();
// Only a game whose page provides `limits` can begin on the phone.
if (byId("limits") && startOf(padAskedFor())) changeOfflineGame(startOf(padAskedFor()));
else if (byId("limits") && cachesPages()) submitOnlyInReach(form, beginHere);
