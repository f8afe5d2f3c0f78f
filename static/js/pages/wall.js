// Turns the pages of each list on the wall display that is too long for its space.
//
// Such a list flows into columns that run off to the right, so a page is one width of it.

import * as model from "../phone/model.js";
import { byId } from "../phone/page.js";

const TURN_EVERY = 8_000;

let turns = 0;
let stage;

function draw() {
  // A new draw starts from the first page.
  if (stage !== byId("stage").textContent) [stage, turns] = [byId("stage").textContent, 0];
  for (const list of document.querySelectorAll(".pages")) {
    const gap = parseFloat(getComputedStyle(list).columnGap) || 0;
    const width = list.clientWidth + gap;
    const count = Math.ceil((list.scrollWidth + gap) / width - 0.05);
    list.nextElementSibling.textContent = count > 1 ? `${(turns % count) + 1} / ${count}` : "";
    // Somebody who is reading it by keyboard turns the pages themselves.
    if (!list.matches(":focus-visible")) list.scrollLeft = (turns % count) * width;
  }
}

setInterval(() => {
  turns += 1;
  draw();
}, TURN_EVERY);
addEventListener("resize", draw);
model.watch(draw);
