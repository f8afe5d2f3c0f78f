// Receives each new version of a table or evening from its event stream, or by polling while that is silent. On the
// pad, the stream also carries the new page.

import { main } from "../phone/page.js";
import { takesPads } from "../phone/pushed.js";
import { fetchWithTimeout } from "../phone/request.js";

// A connection can die silently. Only a stream of pads sends heartbeats that scripts can see.
const REOPEN_AFTER = 45_000;
// The first event comes at once, unless a proxy is holding the stream back.
const FIRST_EVENT_WITHIN = 3_000;
const POLL_EVERY = 2_500;
const POLLS_BETWEEN_STREAMS = 4;

/** Calls `onVersion` with each version and any pad sent with it, and `onState` with "live", "polling" or "offline". */
export function listen({ stream, poll: pollUrl }, onVersion, onState) {
  let source, timer;
  let attempt = 0; // Increases with each close, so that a late response can be ignored.

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function close() {
    attempt += 1;
    clearTimeout(timer);
    source?.close();
  }

  function open() {
    close();
    // Browsers allow six connections to a site, so hidden tabs must not hold one.
    if (document.hidden) return;
    source = new EventSource(takesPads() ? `${stream}?pads` : stream);
    later(poll, FIRST_EVENT_WITHIN);
    source.onerror = () => poll();
    source.addEventListener("still here", () => later(open, REOPEN_AFTER));
    source.onmessage = (event) => {
      later(open, REOPEN_AFTER);
      onState("live");
      const [first, ...lines] = event.data.split("\n");
      const { version, own } = JSON.parse(first);
      onVersion(version, own && { html: lines.join("\n"), own });
    };
  }

  async function poll(left = POLLS_BETWEEN_STREAMS) {
    close();
    const mine = attempt;
    const version = await currentVersion(pollUrl);
    if (mine !== attempt) return;
    const reached = version !== null;
    onState(reached ? "polling" : "offline");
    if (reached) onVersion(version);
    later(reached && left > 1 ? () => poll(left - 1) : open, POLL_EVERY);
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => poll());
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", close);
  open();
}

/** Polls for the current version, and returns null if the server does not give one. */
async function currentVersion(url) {
  try {
    const response = await fetchWithTimeout(url);
    const text = await response.text();
    if (response.status === 404 && text.includes("data-companion")) leave();
    return JSON.parse(text).version ?? null;
  } catch {
    return null;
  }
}

/** Goes to the page that says why this one is gone: the evening's after a new draw, or else this one's error page. */
function leave() {
  if (main.dataset.evening) location.replace(main.dataset.evening);
  else location.reload();
}
