// Refuses a file that is too large before any of it is sent.

import "./downloads.js";

const field = document.getElementById("file");

field?.addEventListener("change", () => {
  const tooLarge = field.files[0]?.size > Number(field.dataset.largest);
  field.setCustomValidity(tooLarge ? field.dataset.refusal : "");
  if (tooLarge) field.reportValidity();
});
