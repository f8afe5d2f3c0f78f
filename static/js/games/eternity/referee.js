// Puts the Referee page's numbers in its address, where a reload or another language finds them.

import { setAddress } from "./address.js";

const form = document.getElementById("tally");

form.addEventListener("change", () => {
  setAddress(`${form.dataset.unasked}?${new URLSearchParams(new FormData(form))}`);
});
