// Notes what a player saw as they tapped. It reads the screen alone, and never the phone's model.
(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const thisPad = () => location.pathname.split("/", 3).join("/");

  function note(what, rows) {
    const notes = JSON.parse(localStorage.witness ?? "[]");
    localStorage.witness = JSON.stringify([...notes, ...rows.map((row) => [what, ...row])]);
  }

  /** Each row is a pad, a round, a seat and a tally. */
  const boxes = (cells) =>
    cells.map((cell) => [
      thisPad(),
      Number(cell.dataset.round),
      Number(cell.dataset.seat),
      all("input", cell).map(({ value }) => value || "–").join("/"),
    ]);

  const marked = () => boxes(all("td.entering.unsaved"));

  function inNotice(notice) {
    const pad = notice.querySelector(".its-game")?.pathname ?? thisPad();
    const round = Number(notice.textContent.match(/Round (\d+)/)?.[1]);
    const compared = all(".compared tr:last-child td", notice).map((cell, seat) => [seat, cell.textContent]);
    const listed = [...notice.textContent.matchAll(/P(\d) ([\d–]+\/[\d–]+)/g)].map(([, seat, tally]) => [Number(seat), tally]);
    return [...compared, ...listed].map((row) => [pad, round, ...row]);
  }

  /** "Use mine" is a later word on those rows than any tap before it. */
  function chosen(notice) {
    const mine = all(".compared tr:last-child td", notice);
    return inNotice(notice).filter(([, , seat]) => mine[seat]?.matches(".differs"));
  }

  window.onShow = () => all("#tray > *").flatMap(inNotice);

  let aimed;
  const before = ({ target }) => {
    aimed = target.closest("[data-number]") && document.querySelector("td:has(.cursor)");
    if (target.closest("#save")) note("saved", marked());
    if (target.closest("#leave")) note("discarded", marked());
    if (target.closest("#tray form button")) note("tapped", chosen(target.closest("#tray > *")));
    if (target.closest("[data-discard]")) note("discarded", inNotice(target.closest("#tray > *")));
  };
  addEventListener("click", before, { capture: true });
  addEventListener("click", () => aimed && note("tapped", boxes([aimed])));
})();
