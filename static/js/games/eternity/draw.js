// Draws Eternity's screen from the page's data, the phone's model and the view.

import { byId, fill, main, write } from "../../phone/page.js";
import { drawPrompt } from "./prompt.js";
import { scoringOf } from "./scores.js";
import { boxAt, drawSheet, reveal } from "./sheet.js";
import { drawTrump } from "./trump.js";
import { opened, view } from "./view.js";

let revealed;

export function draw(saved, game) {
  const { cursor } = view;
  const inABox = document.activeElement.matches("#sheet input");
  const following = game.open && saved.editable;
  const provisional = !game.open && game.columns.some(({ unsent }) => unsent);
  byId("screen").dataset.mode = cursor ? "keys" : following ? "follow" : provisional ? "ended" : "still";
  byId("screen").dataset.keys = view.keys;

  drawSheet(saved, game, cursor);
  drawPrompt(saved, game, cursor, view);
  drawTrump(saved, saved.opened ? saved.on_show : game.open);
  drawHeading(saved, saved.abandoned ? undefined : (cursor?.round ?? game.open));
  if (cursor) drawKeypad(saved, game, game.columns[cursor.round - 1]);
  if (provisional) drawWinners(saved, game);

  if (inABox && cursor) boxAt(cursor).focus({ preventScroll: true });
  const place = JSON.stringify([cursor, game.open, byId("sheet").clientHeight]);
  if (place !== revealed) reveal(cursor ? boxAt(cursor).closest("td") : main.querySelector("th.open"));
  revealed = place;
}

function drawHeading(saved, round) {
  const about = round && [scoringOf(saved, round).aim, saved.rounds[round - 1]?.dealer];
  write(main.querySelector("h1"), round ? fill(saved.words.label, { round }) : saved.caption);
  write(main.querySelector(".title p"), [saved.table, ...(about || [saved.day])].filter(Boolean).join(" · "));
}

function drawKeypad({ words }, game, column) {
  const unsaved = [...column.seats, column.last].some((row) => row.unsaved);
  const leave = byId("leave");
  for (const key of byId("keypad").querySelectorAll("button")) key.disabled = false;
  for (const key of byId("keypad").querySelectorAll("[data-keys]")) key.ariaExpanded = key.dataset.keys === view.keys;
  for (const chip of byId("last-trick").querySelectorAll("[type=radio]")) {
    chip.checked = chip.value === column.last.shown.seat;
    if (!chip.value) chip.closest("label").hidden = Boolean(column.round.followed);
  }
  byId("last-trick-key").classList.toggle("chosen", Boolean(column.last.shown.seat));
  write(byId("save"), fill(words.save, { round: column.number }));
  write(leave, unsaved ? words.discard : words.close);
  leave.hidden = !(unsaved || opened() || column.number !== game.open);
}

function drawWinners({ names, words }, { winners }) {
  const listed = new Intl.ListFormat(document.documentElement.lang).format(winners.map((seat) => names[seat]));
  write(byId("likely-winner"), fill(winners.length > 1 ? words.share : words.wins, { name: listed }));
}
