// Hears of each new version of the table.

// A connection can die without a word, and the server's keep-alives are not shown to scripts.
const REOPEN_AFTER = 45_000;
const RETRY_AFTER = 1_500;

export function listen(url, onVersion) {
  let source, timer;

  function reopenIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(open, delay);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function open() {
    close();
    // Browsers allow six connections to a site, so hidden tabs must not hold one.
    if (document.hidden) return;
    source = new EventSource(url);
    reopenIn(REOPEN_AFTER);
    source.onmessage = (event) => {
      reopenIn(REOPEN_AFTER);
      onVersion(Number(event.lastEventId));
    };
    source.onerror = () => {
      source.close();
      reopenIn(RETRY_AFTER);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", close);
  open();
}
