// Notes what a player saw as they tapped. It reads the screen alone, and never the phone's model.
(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const thisPad = () => location.pathname.split("/", 3).join("/");

  window.confirm = () => true;

  function note(what, rows) {
    const notes = JSON.parse(localStorage.witness ?? "[]");
    localStorage.witness = JSON.stringify([...notes, ...rows.map((row) => [what, ...row])]);
  }

  const tallyIn = (cell) =>
    all("input", cell).map(({ value }) => value || "–").join("/") || (cell.querySelector("small")?.textContent ?? "–/–");

  /** Each row is a pad, a round, a seat and a tally. */
  const rowsOf = (cells) => cells.map((cell) => [thisPad(), Number(cell.dataset.round), Number(cell.dataset.seat), tallyIn(cell)]);

  const sheet = () => rowsOf(all("td[data-round]"));
  const marked = () => rowsOf(all("td.entering.unsaved"));
  const without = (rows, others) => rows.filter((row) => !others.map(String).includes(String(row)));

  /** At a club, P3 may have any seat, and a notice can outlast the sheet that said which. */
  const seatOf = (number) => Number(localStorage[`seat ${thisPad()} P${number}`] ?? number);

  function noteSeats() {
    for (const row of all("#sheet tbody tr:has(td[data-seat])")) {
      localStorage[`seat ${thisPad()} ${row.querySelector("th").textContent.match(/P\d/)}`] ??= row.querySelector("td[data-seat]").dataset.seat;
    }
  }

  function inNotice(notice) {
    const round = Number(notice.textContent.match(/Round (\d+)/)?.[1]);
    const compared = all(".compared tr:last-child td", notice).map((cell, seat) => [seat, cell.textContent.replace(/^–$/, "–/–")]);
    const listed = [...notice.textContent.matchAll(/P(\d) ([\d–]+\/[\d–]+)/g)].map(([, number, tally]) => [seatOf(number), tally]);
    return [...compared, ...listed].map((row) => [thisPad(), round, ...row]);
  }

  /** "Use mine" is a later word on those rows than any tap before it. */
  function chosen(notice) {
    const mine = all(".compared tr:last-child td", notice);
    return inNotice(notice).filter(([, , seat]) => mine[seat]?.matches(".differs"));
  }

  window.onShow = () => [...all("#tray > *").flatMap(inNotice), ...sheet()];

  let aimed, before;
  addEventListener("click", ({ target }) => {
    aimed = target.closest("[data-number]") && document.querySelector("td:has(.cursor)");
    before = sheet();
    noteSeats();
    if (target.closest("#save, #anyway")) note("saved", marked());
    if (target.closest("#leave")) note("discarded", marked());
    if (target.closest("#tray form button:not([data-later])")) note("tapped", chosen(target.closest("#tray > *")));
    if (target.closest("[data-discard]")) note("discarded", inNotice(target.closest("#tray > *")));
  }, { capture: true });

  addEventListener("click", ({ target }) => {
    if (aimed) note("tapped", rowsOf([aimed]));
    if (target.closest("#rub-out")) note("tapped", without(sheet(), before));
    if (!target.closest("#offer-undo, #offer-redo, #undo-waiting")) return;
    note("undone", [[thisPad()]]);
    note("discarded", without(before, sheet()));
  });
})();
