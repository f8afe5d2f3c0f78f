// Draws the sheet. It makes the same table as _sheet.html, with the phone's own values over it.

import { morphChildren } from "../../phone/morph.js";
import { byId, classes, copyOf, element, fill } from "../../phone/page.js";
import { FIELDS, rowOf } from "./columns.js";
import { scoreOf } from "./scores.js";

export const boxAt = ({ seat, field }) => byId(`${rowOf(seat)}-${FIELDS[field]}`);

/** Draws the score grid. `round` is the round being entered and `cursor` is one of its boxes. Either may be missing. */
export function drawSheet(saved, game, { round, cursor }) {
  const sheet = byId("sheet");
  const view = { saved, game, round, cursor, words: saved.words };
  const [head, body] = [element("thead", {}, headings(view)), element("tbody", {}, saved.order.map((seat) => line(view, seat)))];
  const table = sheet.querySelector("table");
  morphChildren(table, [table.caption.cloneNode(true), head, body]);
  sheet.toggleAttribute("data-drawn", true);
  for (const box of sheet.querySelectorAll("input")) {
    if (box.value !== box.defaultValue) box.value = box.defaultValue;
  }
  markScrollEdges();
}

/** Marks each side on which more rounds are out of sight. The sheet scrolls from the right. */
export function markScrollEdges() {
  const sheet = byId("sheet");
  sheet.classList.toggle("more-before", sheet.scrollWidth - sheet.clientWidth + sheet.scrollLeft > 2);
  sheet.classList.toggle("more-after", sheet.scrollLeft < -2);
}

/** Scrolls the sheet to bring this element into view, without moving the page. */
export function reveal(part) {
  const { scrollX, scrollY } = window;
  part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollTo(scrollX, scrollY);
}

/** Returns the CSS class flags for a round's column. */
const kindOf = ({ game, round }, { number, counts, writable, begun, problem }) => ({
  open: number === (round ?? game.open),
  entering: number === round,
  later: number > game.open && !writable && !begun,
  void: !counts,
  wrong: problem,
});

function headings(view) {
  const { game, words } = view;
  const heading = (column) => {
    const kind = kindOf(view, column);
    const mark = column.problem ? " !" : column.round.marked && !column.unsent ? "*" : "";
    const labels = element("span", { class: "boxes", "aria-hidden": true }, FIELDS.flatMap((field) => [" ", element("small", {}, words[field])]));
    const inside = kind.entering
      ? [element("b", {}, fill(words.label, { round: column.number }) + mark), labels]
      : [element("small", {}, words.round), " ", element("b", {}, column.number + mark)];
    return element("th", { scope: "col", class: classes({ ...kind, marked: mark }) }, inside);
  };
  const corner = element("td", { class: "who" }, element("small", { class: "earlier", "aria-hidden": true }, words.earlier));
  const total = element("th", { scope: "col", class: "total" }, element("small", {}, words.total));
  return element("tr", {}, corner, game.onShow.map(heading), total);
}

/** Builds the sheet's row for one seat. */
function line(view, seat) {
  const { saved, game, words } = view;
  const name = element("span", { class: "name two-lines" }, game.winners.includes(seat) && copyOf("crown"), element("bdi", {}, saved.names[seat]));
  const who = element("th", { scope: "row", class: `who seat-${seat}` }, name);
  const provisional = game.provisional[seat];
  const leads = game.winners.length === 0 && game.leaders.includes(seat) && game.leaders.length < saved.names.length;
  const title = [leads && words.leader, provisional && words.provisional].filter(Boolean).join(", ") || undefined;
  const total = element("td", { class: classes({ total: true, provisional, leads }), title, "data-seat": seat }, element("b", {}, game.totals[seat]));
  return element("tr", { id: `row-${seat}` }, who, game.onShow.map((each) => cell(view, each, seat)), total);
}

/** Returns the tally to show for a seat. While the table follows a round trick by trick, it is the count so far. */
function tallyOf({ seats, round }, seat) {
  const { shown } = seats[seat];
  const [tricks, trees] = (round.so_far?.[seat] ?? []).map(String);
  return tricks && !shown.tricks && !shown.trees ? { tricks, trees } : shown;
}

function cell(view, column, seat) {
  const { saved, words } = view;
  const [row, kind] = [column.seats[seat], kindOf(view, column)];
  const points = column.counts ? column.points[seat] : undefined;
  const harmony = points && !column.round.on_paper && scoreOf(saved, column.number, row.shown)?.reason === "harmony";
  const provisional = column.provisional && points !== undefined;
  const score = element("b", { title: provisional && words.provisional }, points);
  const lastTrick = column.last.unsaved && column.last.shown.seat === String(seat);
  const flags = { ...kind, harmony, provisional, unsaved: row.unsaved || lastTrick, overtaken: row.overtaken, faulty: column.faulty.includes(row.name) };
  const marks = { class: classes(flags), "data-round": column.number, "data-seat": seat };
  if (kind.entering) {
    return element("td", marks, element("span", { class: "boxes" }, FIELDS.map((_, field) => box(view, row, seat, field)), score));
  }
  const { tricks, trees } = tallyOf(column, seat);
  const tally = (tricks || trees) && element("small", {}, `${tricks || "–"}/${trees || "–"}`);
  const aside = row.unsaved ? words.unsaved : !tally && points === undefined && words.blank;
  const href = saved.editable ? column.writable && column.action : column.written && `#story-${column.number}`;
  const inside = [score, tally, aside && element("span", { class: "unseen" }, aside)];
  return element("td", marks, element(href ? "a" : "span", { class: "box", href: href || undefined }, inside));
}

function box({ saved, cursor, words }, row, seat, index) {
  const field = FIELDS[index];
  const name = `${row.name}-${field}`;
  return element("input", {
    type: "number",
    inputmode: "none",
    id: name,
    name,
    min: 0,
    max: saved.most[field],
    value: row.shown[field],
    class: classes({ [row.layers[field] || "saved"]: true, cursor: seat === cursor?.seat && index === cursor.field }),
    "aria-label": fill(words.whose[field], { name: saved.names[seat] }),
    "data-field": index,
  });
}
