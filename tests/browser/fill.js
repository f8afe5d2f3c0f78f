// Taps counts into Eternity's boxes without waiting for a frame after each, which makes a round several times quicker.
// It stops at the first box or key that is missing, disabled or covered, and returns how far it got.
(counts) => {
  const done = { counts: 0, taps: 0 };

  function tap(target) {
    if (!target || target.disabled) return false;
    const { x, y, width, height } = target.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    if (document.elementFromPoint(clientX, clientY) !== target) return false;
    for (const key of ["last tap", "pocket last tap"]) localStorage.removeItem(key);
    target.focus();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
    done.taps += 1;
    return true;
  }

  for (const [seat, field, count] of counts) {
    const box = document.getElementById(`seats-${seat}-${field}`);
    const hasCursor = () => box?.matches(".cursor");
    if (!hasCursor() && !(document.querySelector(".cursor") && tap(box) && hasCursor())) break;
    if (!tap([...document.querySelectorAll("#keypad [data-number]")].find((key) => key.textContent === `${count}`))) break;
    done.counts += 1;
  }
  return done;
};
