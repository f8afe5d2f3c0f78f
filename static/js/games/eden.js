// On Éden's board, tapping a token that may move presses that move's button.

// A square is half as wide as a fingertip, so a tap counts for the nearest token within reach.
const REACH = 24;

/** Returns the token or choice nearest to this point, if any is within reach. */
function nearest(board, x, y) {
  let found = null;
  let shortest = REACH;
  for (const part of board.querySelectorAll(".tokens > g, [data-choice]")) {
    const { left, top, width, height } = part.getBoundingClientRect();
    const distance = Math.hypot(left + width / 2 - x, top + height / 2 - y);
    if (distance <= shortest) [found, shortest] = [part, distance];
  }
  return found;
}

document.querySelector("main").addEventListener("click", (event) => {
  const board = event.target.closest(".board");
  if (!board || event.defaultPrevented) return;
  const choice = nearest(board, event.clientX, event.clientY)?.dataset.choice;
  const button = choice && document.getElementById(choice);
  // While one choice is being sent, a second tap could only be refused.
  if (button && !button.form.querySelector(".waiting")) button.form.requestSubmit(button);
});
