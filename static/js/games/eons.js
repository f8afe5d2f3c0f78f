// The forms of Eons keep what they hold, whatever the table does meanwhile.

import "./sums.js";

const main = document.querySelector("main");

// An update resets each field that nobody has touched. Touching those of a form that the server
// filled in, after a refusal or with a known card, makes their values the reader's own.
function touchFilledForms() {
  for (const { form } of main.querySelectorAll("[data-filled]")) {
    for (const field of form.querySelectorAll("input:not([type=hidden]), select")) {
      const held = field.matches("[type=radio], [type=checkbox]") ? "checked" : "value";
      Object.assign(field, { [held]: field[held] });
    }
  }
}

const changes = { subtree: true, childList: true, attributeFilter: ["data-filled"] };
new MutationObserver(touchFilledForms).observe(main, changes);
touchFilledForms();

// Once such a form is sent, those values are spent, and the answer must be free to clear them.
main.addEventListener("reset", ({ target: form }) => {
  form.querySelector("[data-filled]")?.removeAttribute("data-filled");
});

// A typed number wins over its chips, so tapping a chip must clear it.
main.addEventListener("click", ({ target }) => {
  const box = target.matches("[type=radio]") && target.closest(".chips")?.querySelector("[type=text]");
  if (!box) return;
  box.value = "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// Enter after a card's name must not play it before its numbers are in.
main.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "card-name") return;
  event.preventDefault();
  if (!event.isComposing && event.keyCode !== 229) event.target.form.querySelector(":checked").focus();
});

// A form that was sent folds away, and opens again if it is refused.
main.addEventListener("submit", ({ target }) => {
  const fold = target.closest("#card-fold, #steps-fold");
  if (!fold || target.id === "forget") return;
  fold.open = false;
  fold.querySelector("summary").focus();
});
