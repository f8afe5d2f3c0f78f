// Remembers where a game was opened from, so that its back link leads to the same filter and page.

import { main } from "../phone/page.js";
import { save } from "../phone/storage.js";

main.addEventListener("click", ({ target }) => {
  const game = target.closest("a.game");
  if (game) save("came from", [game.pathname, location.pathname + location.search, document.querySelector("h1").textContent]);
});
