// Small conveniences in the forms of Eons.

import { noteField } from "../phone/typed.js";
import "./sums.js";

const main = document.querySelector("main");

// A typed number overrides the chips (radio buttons) beside it, so tapping a chip must clear it.
main.addEventListener("input", ({ target }) => {
  const box = target.matches("[type=radio]") && target.closest(".chips")?.querySelector("[type=text]");
  if (!box) return;
  box.value = "";
  noteField(box);
});

// Enter after a card's name must not play it before its numbers are in.
main.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "card-name") return;
  event.preventDefault();
  if (!event.isComposing && event.keyCode !== 229) event.target.form.querySelector(":checked").focus();
});

// A form collapses once it is sent, and opens again if it is refused.
main.addEventListener("submit", ({ target }) => {
  const fold = target.closest("#card-fold, #steps-fold");
  if (!fold || target.id === "forget") return;
  fold.open = false;
  fold.querySelector("summary").focus();
});
