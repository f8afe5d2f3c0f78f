// Steps through a replay without reloading, by its links, the arrow keys, or a timer.

import { setAddress } from "./address.js";

const CARD_EVERY = 1_100;
const stepper = document.querySelector(".stepper");
const play = document.getElementById("play");

let timer = null;
let stepping = Promise.resolve();

/** Queues a step along the stepper's link with this id. */
function step(id) {
  // The queue makes each quick tap follow the link on the page that the tap before it loaded.
  stepping = stepping.then(() => follow(id)).catch(() => setPlaying(false));
}

/** Fetches and shows the step that the link with this id leads to. */
async function follow(id) {
  const href = document.getElementById(id).getAttribute("href");
  if (!href) return setPlaying(false);
  const response = await fetch(href);
  if (!response.ok) return location.assign(href);
  show(new DOMParser().parseFromString(await response.text(), "text/html"));
  setAddress(href);
}

function show(page) {
  for (const id of ["on-the-table", "hands", "just-played"]) {
    document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  }
  // The links stay the same nodes, and so keep the focus.
  for (const link of stepper.querySelectorAll("a")) {
    const fresh = page.getElementById(link.id);
    for (const { name, value } of fresh.attributes) link.setAttribute(name, value);
    for (const name of link.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) link.removeAttribute(name);
    }
  }
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(step, CARD_EVERY, "next") : null;
  play.classList.toggle("playing", playing);
}

stepper.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control) return;
  event.preventDefault();
  setPlaying(control === play && !timer);
  if (control !== play) step(control.id);
});

addEventListener("keydown", ({ key, altKey, metaKey }) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[key];
  if (id && !altKey && !metaKey) document.getElementById(id).click();
});

const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
play.hidden = false;
setPlaying("autoplay" in play.dataset && !calm);
