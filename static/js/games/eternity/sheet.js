// Draws the sheet. It makes the same table as _sheet.html, with the phone's own values over it.

import { morphChildren } from "../../phone/morph.js";
import { byId, classes, copyOf, element, fill } from "../../phone/page.js";
import { FIELDS, isFull, rowOf } from "./columns.js";
import { scoreOf, scoringOf } from "./scores.js";

export const boxAt = ({ seat, field }) => byId(`${rowOf(seat)}-${FIELDS[field]}`);

/** `cursor` is missing while no round is open for entry. */
export function drawSheet(saved, game, cursor) {
  const sheet = byId("sheet");
  const view = { saved, game, cursor, words: saved.words };
  const [head, body] = [element("thead", {}, headings(view)), element("tbody", {}, saved.order.map((seat) => line(view, seat)))];
  const table = sheet.querySelector("table");
  morphChildren(table, [table.caption.cloneNode(true), head, body]);
  sheet.toggleAttribute("data-drawn", true);
  for (const box of sheet.querySelectorAll("input")) {
    if (box.value !== box.defaultValue) box.value = box.defaultValue;
  }
}

/** Within the sheet only: the page itself must not move. */
export function reveal(part) {
  const { scrollX, scrollY } = window;
  part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollTo(scrollX, scrollY);
}

const kindOf = ({ game, cursor }, { number, counts }) => ({
  open: number === (cursor?.round ?? game.open),
  entering: number === cursor?.round,
  void: !counts,
});

function headings(view) {
  const { saved, game, words } = view;
  const heading = (column) => {
    const kind = kindOf(view, column);
    const mark = column.problem ? " !" : column.round.marked && !column.unsent ? "*" : "";
    const number = [element("b", {}, `${column.number}${mark}`), element("small", {}, `+${scoringOf(saved, column.number).bonus}`)];
    const labels = FIELDS.map((field) => element("small", { "aria-hidden": true }, words[field]));
    const inside = kind.entering ? element("span", { class: "boxes" }, labels, element("span", {}, number[0])) : number;
    return element("th", { scope: "col", class: classes({ ...kind, marked: mark }) }, inside);
  };
  const corner = element("td", { class: "who" }, element("small", {}, words.round));
  const total = element("th", { scope: "col", class: "total" }, element("small", {}, words.total));
  return element("tr", {}, corner, game.onShow.map(heading), total);
}

function line(view, seat) {
  const { saved, game, cursor, words } = view;
  const name = element("span", { class: "clip" }, game.winners.includes(seat) && copyOf("crown"), element("bdi", {}, saved.names[seat]));
  const column = game.columns[(cursor?.round ?? game.open) - 1];
  const who = element("th", { scope: "row", class: `who seat-${seat}` }, name, column && grove(tallyOf(column, seat, cursor)));
  const provisional = game.provisional[seat];
  const marks = { class: classes({ total: true, provisional }), title: provisional && words.provisional, "data-seat": seat };
  const total = element("td", marks, element("b", {}, game.totals[seat]));
  return element("tr", { id: `row-${seat}` }, who, game.onShow.map((each) => cell(view, each, seat)), total);
}

/** While the table follows a round, its column shows how far each player has come. */
function tallyOf({ number, seats, round }, seat, cursor) {
  const { shown } = seats[seat];
  const [tricks, trees] = (round.so_far?.[seat] ?? []).map(String);
  return tricks && number !== cursor?.round && !shown.tricks && !shown.trees ? { tricks, trees } : shown;
}

function grove(tally) {
  const trees = Array.from({ length: isFull(tally) ? tally.trees : 0 }, (_, index) =>
    copyOf(index < tally.tricks ? "tree" : "unplanted"),
  );
  return element("span", { class: "grove" }, trees);
}

function cell(view, column, seat) {
  const { saved, cursor, words } = view;
  const [row, kind] = [column.seats[seat], kindOf(view, column)];
  const points = column.counts ? column.points[seat] : undefined;
  const harmony = points && !column.round.on_paper && scoreOf(saved, column.number, row.shown)?.harmony;
  const provisional = column.provisional && points !== undefined;
  const score = element("b", { title: provisional && words.provisional }, points);
  const lastTrick = column.last.unsaved && column.last.shown.seat === String(seat);
  const flags = { ...kind, harmony, provisional, unsaved: row.unsaved || lastTrick, overtaken: row.overtaken };
  const marks = { class: classes(flags), "data-round": column.number, "data-seat": seat };
  if (kind.entering) {
    return element("td", marks, element("span", { class: "boxes" }, FIELDS.map((_, field) => box(view, row, seat, field)), score));
  }
  const { tricks, trees } = tallyOf(column, seat, cursor);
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
    class: classes({ [row.layers[field] || "saved"]: true, cursor: seat === cursor.seat && index === cursor.field }),
    "aria-label": fill(words.whose[field], { name: saved.names[seat] }),
    "data-field": index,
  });
}
