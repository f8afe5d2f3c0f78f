// Keeps the screen on while the pad is in view. Browsers offer this only under HTTPS, and may
// refuse it to save the battery. Either way the pad works as before.

let lock;

async function requestWakeLock() {
  if (document.hidden || (lock && !lock.released)) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => {});
}

export function stayAwake() {
  document.addEventListener("visibilitychange", requestWakeLock);
  addEventListener("click", requestWakeLock); // WebKit grants the lock only just after a tap.
  requestWakeLock();
}
