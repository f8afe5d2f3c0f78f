// Keeps the screen on while the pad is in view. Browsers offer this only under HTTPS, and may
// refuse it to save the battery. Either way the pad works as before.

export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
