// A pad never navigates away by itself in the middle of a correction, only once that is saved or discarded.

import * as model from "../phone/model.js";
import { main } from "../phone/page.js";
import { isTyping } from "../phone/typed.js";

/** Returns whether this pad has a draft, unsent typing or an opened round. */
export const isBusy = () =>
  Object.keys(model.drafts()).some((action) => model.padOf(action) === main.dataset.pad) || isTyping() || location.hash.startsWith("#round");
