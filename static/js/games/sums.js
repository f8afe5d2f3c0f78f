// Running totals. The server says what each choice is worth, and this only adds them up.

const main = document.querySelector("main");

/** A tick counts once. A typed number wins over its chips. */
function timesChosen(row) {
  const chosen = row.querySelector("input:checked");
  if (chosen?.type === "checkbox") return 1;
  const typed = row.querySelector("[type=text]")?.value.normalize("NFKC").trim();
  return Number(typed || (chosen?.value ?? 0));
}

function show(sum) {
  const { sum: what, start, most, signed, form } = sum.dataset;
  const within = form ? document.getElementById(form) : sum.closest("form");
  let total = Number(start);
  for (const row of within.querySelectorAll("[data-worth]")) {
    total += JSON.parse(row.dataset.worth)[what] * timesChosen(row);
  }
  const sign = signed !== undefined && total >= 0 ? "+" : "";
  const text = Number.isInteger(total) ? sign + total : "?";
  // Writing the same again would wake the observer below, for ever.
  if (sum.textContent !== text) sum.textContent = text;
  sum.classList.toggle("too-much", total > Number(most));
}

const showAll = () => main.querySelectorAll("[data-sum]").forEach(show);

main.addEventListener("input", showAll);
main.addEventListener("reset", () => setTimeout(showAll));
addEventListener("pageshow", showAll);
const anyChange = { subtree: true, childList: true, characterData: true, attributes: true };
new MutationObserver(showAll).observe(main, anyChange);
showAll();
