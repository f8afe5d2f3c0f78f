// Steps through a replay without reloading, by its links, the arrow keys, or a timer.

import { morph } from "./morph.js";

const CARD_EVERY = 1_100;
const main = document.querySelector("main");
const link = (id) => document.getElementById(id).getAttribute("href");

let timer;
let stepping = Promise.resolve();

function step(id) {
  // In a queue, so that each quick tap follows the link of the page before it.
  stepping = stepping.then(() => follow(link(id))).catch(() => setPlaying(false));
}

async function follow(href) {
  if (!href) return setPlaying(false);
  const response = await fetch(href);
  if (!response.ok) return location.assign(href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  morph(main, page.querySelector("main"));
  history.replaceState(null, "", href);
  labelPlay();
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(step, CARD_EVERY, "next") : null;
  labelPlay();
}

function labelPlay() {
  const button = document.getElementById("play");
  button.hidden = false;
  button.textContent = timer ? button.dataset.pause : button.dataset.play;
}

main.addEventListener("click", (event) => {
  const control = event.target.closest(".steps > *");
  if (!control) return;
  event.preventDefault();
  setPlaying(control.id === "play" && !timer);
  if (control.id !== "play") step(control.id);
});

addEventListener("keydown", ({ key, altKey, metaKey }) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[key];
  if (id && !altKey && !metaKey) document.getElementById(id).click();
});

const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
setPlaying(main.querySelector("[data-autoplay]") && !calm);
