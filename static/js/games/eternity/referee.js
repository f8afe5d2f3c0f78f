// Puts the Referee page's numbers in its URL, so that they survive a reload or a change of language.

import { setAddress } from "./address.js";

const form = document.getElementById("tally");

form.addEventListener("change", () => {
  setAddress(`${form.dataset.unasked}?${new URLSearchParams(new FormData(form))}`);
});
