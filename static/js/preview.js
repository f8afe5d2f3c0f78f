// Explains each row and sums the tricks as chips are tapped, from the server's own words.

export function preview(form) {
  const hints = JSON.parse(form.querySelector("[data-hints]").textContent);
  const drawings = form.querySelector("[data-drawings]").children;
  let counted = 0;
  for (const row of form.querySelectorAll(".seat")) {
    const [tricks, trees] = [".tricks", ".trees"].map((count) =>
      Number(row.querySelector(`${count} :checked`)?.value),
    );
    counted += tricks || 0;
    const [score, planted] = hints.tallies[tricks]?.[trees] ?? [];
    const known = score !== undefined;
    row.querySelector("[data-score]").textContent = known ? hints.scores[score] : "";
    row.querySelector("[data-planted]").textContent = known && trees ? hints.planted[planted] : "";
    const grove = Array.from({ length: known ? trees : 0 }, (_, index) =>
      drawings[index < planted ? 0 : 1].cloneNode(true),
    );
    row.querySelector(".grove").replaceChildren(...grove);
  }
  const sum = document.querySelector("#save output");
  sum.textContent = hints.sums[counted];
  sum.classList.toggle("complete", counted === Number(sum.dataset.tricks));
}
