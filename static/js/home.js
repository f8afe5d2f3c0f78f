// Sends what a closed tab left unsent. Anything refused waits for its pad, which can explain.

import * as draft from "./draft.js";
import { everyOutbox } from "./outbox.js";
import { post } from "./request.js";

const RETRY_AFTER = 3_000;

function showUnsent() {
  const [first] = everyOutbox();
  const link = document.getElementById("left-unsent");
  link.hidden = !first;
  if (first) link.href = first.pad;
}

async function sendAll() {
  showUnsent();
  try {
    for (const outbox of everyOutbox()) {
      for (const entry of outbox.waiting()) {
        if (!(await post(entry)).response.ok) break;
        outbox.remove(entry);
        draft.sent(entry);
      }
    }
  } catch {
    setTimeout(sendAll, RETRY_AFTER);
  }
  showUnsent();
}

sendAll();
