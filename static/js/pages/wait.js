// Follows long work on the server by fetching the page again until it is done.

import { morph } from "../phone/morph.js";
import { askForPage } from "../phone/request.js";

const LOOK_EVERY = 500;

async function look() {
  try {
    const { page } = await askForPage(location.href);
    const progress = page.getElementById("waiting");
    // A whole new page, so that a screen reader starts on it afresh.
    if (!progress) return location.reload();
    morph(document.querySelector("#waiting p"), progress.querySelector("p"));
    morph(document.querySelector("progress"), progress.querySelector("progress"));
  } catch (error) {
    console.warn(error);
  }
  setTimeout(look, LOOK_EVERY);
}

setTimeout(look, LOOK_EVERY);
