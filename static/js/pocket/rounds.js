// Stands in for the server on the pocket pad: turns a stored game into the data that a pad's page holds, and back.

import { readSaved } from "../games/eternity/columns.js";
import { updateJsonScript } from "../games/eternity/blank.js";
import { firstOf, gameOf, scoreOf, standingsOf } from "../games/eternity/scores.js";
import { boardOf } from "../games/eternity/trump.js";
import { byId, fill, listed } from "../phone/page.js";
import { valueOf } from "../phone/rows.js";

const words = () => byId("pocket-words").dataset;

/** Returns the game's rounds as they will be stored once the waiting entries are part of them. */
export function roundsWithEntries() {
  const saved = readSaved();
  const rounds = gameOf(saved).columns.map(({ number, seats, last, anyway }) => ({
    rows: Object.fromEntries([...seats, last].map(({ name, kept }) => [name, valueOf(kept)]).filter(([, value]) => value)),
    board: boardOf(saved, number).cards,
    anyway: anyway || undefined,
  }));
  return rounds.slice(0, rounds.findLastIndex(({ rows, board }) => Object.keys(rows).length + board.length > 0) + 1);
}

/** Writes a stored game into the page's data, and returns its result. */
export function writeIntoPage(game) {
  const write = (changes) => updateJsonScript("saved", (saved) => ({ ...saved, ...changes }));
  const rounds = Object.fromEntries(game.rounds.map((round, index) => [index + 1, { ...round, moves: round.board.length, marked: round.anyway }]));
  write({ rounds, cut_after: null, pocket: { latest: game.latest } });

  const saved = readSaved();
  const { columns, open } = gameOf(saved);
  const scored = columns.filter(({ counts, recorded }) => counts && recorded);
  const cutAfter = (game.ended && open && scored.at(-1)?.number) || null;
  for (const { number } of columns.slice(0, open ?? 0)) rounds[number] ??= { rows: {} };
  if (open && !columns[open - 1].written) Object.assign(rounds[open], dealerWords(saved, columns[open - 2]));
  write({ rounds, cut_after: cutAfter });

  const { totals, ranks } = standingsOf(saved, scored);
  const winners = open && !cutAfter ? [] : firstOf(ranks);
  return { totals, ranks, winners, cutShort: Boolean(cutAfter), scored: scored.map(({ number }) => number) };
}

/** Returns the seats that may deal the round after this one. A test checks that against the server's rules. */
function dealersAfter(saved, { number, seats, last, recorded }) {
  if (saved.dealer === "last_trick") return last.kept.seat ? [Number(last.kept.seat)] : [];
  const scores = recorded ? seats.map(({ kept }) => scoreOf(saved, number, kept).points) : [];
  return [...scores.keys()].filter((seat) => scores[seat] === Math.min(...scores));
}

/** Returns the heading's and the prompt's words on who deals the round after `before`. */
function dealerWords(saved, before) {
  const names = before ? dealersAfter(saved, before).map((seat) => saved.names[seat]) : [];
  const unknown = !before ? "firstDealer" : saved.dealer === "last_trick" ? "lastTrickDeals" : "lowestDeals";
  const sentence = [unknown, "oneDeals", "oldestDeals"][Math.min(names.length, 2)];
  return { dealer: names.length === 1 && fill(words().deals, { name: names[0] }), who_deals: fill(words()[sentence], { name: listed(names) }) };
}
