// A new game: known players by one tap, in seating order.

const form = document.querySelector("form[data-keep]");
const seats = [...form.querySelectorAll(".seating input")];
const regulars = [...form.querySelectorAll(".regulars button")];
const seatOf = (button) => seats.find((seat) => seat.value.trim() === button.value);

function markSeated() {
  for (const button of regulars) button.setAttribute("aria-pressed", Boolean(seatOf(button)));
}

for (const button of regulars) {
  button.addEventListener("click", () => {
    const taken = seatOf(button);
    const seat = taken ?? seats.find(({ value }) => !value.trim());
    if (seat) seat.value = taken ? "" : button.value;
    seat?.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// Enter never starts the game: it moves on to the next name, or just confirms an input method's
// word. Safari ends the composition before that key arrives, and only its code 229 tells.
seats.forEach((seat, index) => {
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (event.isComposing || event.keyCode === 229) return;
    (seats[index + 1] ?? form.querySelector(".main")).focus();
  });
});

form.addEventListener("input", markSeated);
addEventListener("pageshow", markSeated);
form.querySelector(".regulars")?.removeAttribute("hidden");
form.elements.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
