// Follows long work on the server by fetching the page again until it is done.

import { morph } from "../phone/morph.js";
import { fetchPage } from "../phone/request.js";

const POLL_EVERY = 500;

async function poll() {
  try {
    const { page } = await fetchPage(location.href);
    const progress = page.getElementById("waiting");
    // Reload the whole page, so that a screen reader starts reading it afresh.
    if (!progress) return location.reload();
    morph(document.querySelector("#waiting p"), progress.querySelector("p"));
    morph(document.querySelector("progress"), progress.querySelector("progress"));
  } catch (error) {
    console.warn(error);
  }
  setTimeout(poll, POLL_EVERY);
}

setTimeout(poll, POLL_EVERY);
