// Gets ready for a tap on `target`. Returns the spot to touch, or null if the target is disabled, hidden or covered.
// Returns "loading" instead while the page's styles and scripts may still move the target.
(target) => {
  if (document.readyState !== "complete") return "loading";

  function middle() {
    const { x, y, width, height } = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  const isInReach = () => target.contains(document.elementFromPoint(...middle()));
  if (!isInReach()) target.scrollIntoViewIfNeeded();
  const isReady = isInReach() && !target.closest(":disabled, [aria-disabled=true]");
  const version = () => document.querySelector("main")?.dataset.version;
  const aimedAt = version();
  const next = (type, listener) => addEventListener(type, listener, { capture: true, once: true });

  /** An update from the server can move the target between the aim and the click. A finger would follow it. */
  function follow(click) {
    if (version() === aimedAt || !target.isConnected || target.contains(click.target)) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    target.click();
  }

  next("pointerdown", () => {
    // A test is so quick that this tap might pass for the second half of a double tap.
    for (const key of ["last tap", "pocket last tap"]) localStorage.removeItem(key);
    if (isReady) next("click", follow);
  });
  return isReady ? middle() : null;
};
