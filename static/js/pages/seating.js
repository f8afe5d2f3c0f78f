// The set-up form: seating a known player with one tap, and changing the playing order.

export const form = document.querySelector("form:has(.seating)");
const seats = () => [...form.querySelectorAll(".seat [type=text]")];
const regulars = () => [...form.querySelectorAll(".regulars button")];
const seatOf = (button) => seats().find((seat) => seat.value.trim() === button.value);

function markSeated() {
  for (const button of regulars()) button.setAttribute("aria-pressed", Boolean(seatOf(button)));
}

/** Shows, under each name that was typed over, the question whether it is a new spelling or another person. */
function askAboutSpelling() {
  const known = [...regulars().map(({ value }) => value), ...[...form.querySelectorAll(".respelling")].map(({ dataset }) => dataset.was)];
  for (const question of form.querySelectorAll(".respelling")) {
    const name = question.closest("li").querySelector("[type=text]").value.trim();
    question.hidden = !name || known.includes(name);
    for (const answer of question.querySelectorAll("input")) answer.disabled = question.hidden;
  }
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest(".regulars button");
  if (!button) return;
  const taken = seatOf(button);
  const seat = taken ?? seats().find(({ value }) => !value.trim());
  if (seat) seat.value = taken ? "" : button.value;
  seat?.dispatchEvent(new Event("input", { bubbles: true }));
});

// Enter never starts the game: it moves on to the next name, or just confirms an input method's word. Safari ends the
// composition before that key arrives, so only its key code of 229 reveals it.
for (const seat of seats()) {
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (event.isComposing || event.keyCode === 229) return;
    (seats()[seats().indexOf(seat) + 1] ?? form.querySelector(".main")).focus();
  });
}

// Each button moves its player one place earlier. The first player wraps round to the end.
for (const button of form.querySelectorAll(".earlier")) {
  button.addEventListener("click", () => {
    const row = button.closest("li");
    const above = row.previousElementSibling;
    if (above) row.after(above);
    else row.before(...[...row.parentNode.children].slice(1));
    form.querySelectorAll(".turn").forEach((turn, index) => (turn.value = index + 1));
  });
}

form.addEventListener("input", markSeated);
form.addEventListener("input", askAboutSpelling);
addEventListener("pageshow", markSeated);
form.querySelector(".regulars")?.removeAttribute("hidden");
form.elements.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
