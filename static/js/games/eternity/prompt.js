// The line by the keypad: whose number is next, the count of tricks, and why a score is what it is.

import { byId, fill, write } from "../../phone/page.js";
import { FIELDS } from "./columns.js";
import { scoreOf, tricksIn } from "./scores.js";

const LONGEST_NAME = 14;

/** Or a long name would leave no room for "tricks" or "trees". */
const short = (name) => ([...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 2).join("")}…` : name);

/** `explained` is the score last entered or tapped: a seat, and a round unless it is the total. */
export function drawPrompt(saved, game, cursor, { explained, objection }) {
  const { names, words } = saved;
  const column = game.columns[cursor?.round - 1];
  const counted = column && tricksIn(column.seats.map(({ shown }) => shown));
  write(byId("next"), cursor ? fill(words.whose[FIELDS[cursor.field]], { name: short(names[cursor.seat]) }) : "");
  write(byId("count"), words.counts[counted] ?? "");
  byId("count").classList.toggle("complete", counted === saved.tricks);
  write(byId("objection"), objection ?? "");
  const said = overtaken(saved, column) || (explained && explanation(saved, game, explained)) || hint(saved, game, cursor);
  write(byId("why"), said);
}

function overtaken({ names, words }, column) {
  const seat = column?.seats.findIndex((row) => row.overtaken && row.kept.tricks);
  return seat >= 0 && fill(words.overtaken, { name: names[seat], ...column.seats[seat].kept });
}

function explanation(saved, game, { round, seat }) {
  const { names, words } = saved;
  const column = game.columns[round - 1];
  const say = (why) => fill(words.why, { name: names[seat], why });
  if (!round) {
    const terms = game.columns.filter(({ counts }) => counts).flatMap(({ points }) => points[seat] ?? []);
    return terms.length > 0 && say(`${terms.join(" + ")} = ${game.totals[seat]}`);
  }
  if (!column) return "";
  if (!column.counts) return words.void;
  const score = scoreOf(saved, round, column.seats[seat].shown);
  if (!score) return column.round.on_paper && words.on_paper;
  return say(column.points[seat] < score.points ? fill(words.not_best, score) : score.why);
}

function hint({ words }, game, cursor) {
  const column = game.columns[cursor?.round - 1];
  const stray = game.columns.find((other) => other !== column && Object.keys(other.draft).length > 0);
  if (stray) return fill(words.stray, { round: stray.number });
  if (!column) return game.columns[0].written ? words.tap_a_score : "";
  if (FIELDS[cursor.field] === "trees") return words.all_trees;
  const away = document.documentElement.hasAttribute("data-offline") && game.columns.some(({ unsent }) => unsent);
  return away ? words.kept : (column.round.who_deals ?? "");
}
