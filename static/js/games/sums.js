// Running totals. The server says what each choice is worth, and this only adds them up.

import * as model from "../phone/model.js";
import { main, write } from "../phone/page.js";

/** Returns how many times a row's choice counts. A ticked box counts once, and a typed number overrides the chips. */
function timesChosen(row) {
  const chosen = row.querySelector("input:checked");
  if (chosen?.type === "checkbox") return 1;
  const typed = row.querySelector("[type=text]")?.value.normalize("NFKC").trim();
  return Number(typed || (chosen?.value ?? 0));
}

/** Adds up one running total, and writes it into its element. */
function show(sum) {
  const { sum: what, start, most, signed, form } = sum.dataset;
  const within = form ? document.getElementById(form) : sum.closest("form");
  let total = Number(start);
  for (const row of within.querySelectorAll("[data-worth]")) {
    total += JSON.parse(row.dataset.worth)[what] * timesChosen(row);
  }
  const sign = signed !== undefined && total >= 0 ? "+" : "";
  write(sum, Number.isInteger(total) ? sign + total : "?");
  sum.classList.toggle("too-much", total > Number(most));
}

const showAll = () => main.querySelectorAll("[data-sum]").forEach(show);

model.watch(showAll);
