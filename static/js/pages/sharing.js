// The Copy and Share buttons beside a link.

import { byId, element, main } from "../phone/page.js";

const SAYS_COPIED_FOR = 2_000;

/** Copies the link, or unfolds it if that fails. navigator.clipboard does not exist on plain HTTP. */
function copy(button, sharing) {
  const field = element("textarea", { class: "unseen", readonly: "" }, sharing.dataset.link);
  sharing.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (!isCopied) return void (sharing.querySelector("details").open = true);
  button.dataset.label ??= button.textContent;
  button.textContent = byId("announcer").textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label ?? button.textContent), SAYS_COPIED_FOR);
}

main.addEventListener("click", ({ target }) => {
  const sharing = target.closest(".sharing");
  if (!sharing) return;
  if (target.matches("button")) copy(target, sharing);
  // It also rejects when the reader closes the share sheet.
  if (target.matches(":not([open]) > summary")) navigator.share?.({ url: sharing.dataset.link }).catch(console.warn);
});
