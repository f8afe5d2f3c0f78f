// A table's pages: taps go to the draft or the outbox, and news comes from the stream.

import { stayAwake } from "./awake.js";
import * as draft from "./draft.js";
import { dismissNotices, keepDisplayCurrent, main, showConnection, showDraft } from "./screen.js";
import { listen } from "./stream.js";
import { heard, outbox, showOutbox, sync } from "./sync.js";

const DOUBLE_TAP = 350;
const SLOW_ANSWER = 1_000;
const LAST_TAP_GLOWS = 1_200;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const labelOf = (button) => button?.getAttribute("aria-label") ?? button?.innerText.split("\n")[0];
const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

main.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-saved]")) return;
  draft.note(target);
  dismissNotices();
  showDraft();
});

main.addEventListener("click", ({ target }) => {
  if (target.closest("[data-clear]")) {
    draft.clearRow(target.closest("[data-saved]"));
    dismissNotices();
    showDraft();
  }
  if (target.closest("[data-discard]")) draft.discard(draft.formIn(main));
  if (target.closest("#notice")) dismissNotices();
  if (!target.closest(".menu summary")) main.querySelector(".menu")?.removeAttribute("open");
});

main.addEventListener("keydown", ({ key, target }) => {
  const menu = target.closest(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

main.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  outbox.add({
    action: form.getAttribute("action"),
    body: body.toString(),
    move: Boolean(form.dataset.step),
    label: labelOf(submitter),
  });
  dismissNotices();
  // The next tap may come before the answer does, and is the next move.
  for (const position of main.querySelectorAll("[name=position]")) {
    position.value = Number(position.value) + Number(form.dataset.step ?? 0);
  }
  if (form.dataset.step) {
    form.reset();
    // It names the move that the page shows, which is no longer the latest.
    main.querySelector(".take-back button")?.setAttribute("disabled", "");
    // Until the server answers, nobody knows whether the next card may be a pledge.
    main.querySelector("#as-pledge")?.removeAttribute("hidden");
    const glow = { duration: LAST_TAP_GLOWS, easing: calm.matches ? "step-end" : "linear" };
    submitter?.animate({ boxShadow: ["0 0 0 4px currentColor", "none"] }, glow);
  }

  document.body.classList.add("settling");
  await Promise.all([Promise.race([sync(), pause(SLOW_ANSWER)]), pause(DOUBLE_TAP)]);
  document.body.classList.remove("settling");
  // Take back was disabled while it waited, which dropped the focus.
  if (document.activeElement === document.body) submitter?.focus({ preventScroll: true });
  showOutbox();
});

addEventListener("pageshow", showDraft);
addEventListener("online", sync);
// Chips may have been tapped before this script arrived.
for (const radio of main.querySelectorAll("[data-saved] :checked:not([checked])")) draft.note(radio);
showDraft();
stayAwake();
keepDisplayCurrent();
sync();
listen(main.dataset, heard, showConnection);
