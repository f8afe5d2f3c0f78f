// A pad's menus close at a tap elsewhere, and at Escape.

import { main } from "../phone/page.js";

main.addEventListener("click", ({ target }) => {
  for (const menu of main.querySelectorAll(".menu")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
});

main.addEventListener("keydown", ({ key, target }) => {
  const menu = target.closest(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
