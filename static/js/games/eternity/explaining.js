// Explains a score: a sentence, and the tally for its picture.

import { copyOf, element, fill, listed } from "../../phone/page.js";
import { scoreOf, scoringOf } from "./scores.js";

const NO_BREAK = "\u00a0";
const LONGEST_NAME = 16;

/** Shortens a long name, which would otherwise leave the prompt no room for the rest of its sentence. */
export const shortName = (name) => ([...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 2).join("")}…` : name);

/** Returns a sentence about a seat, which says "you" if that is this phone's player. */
const sentence = ({ own, names, words }, seat, key, details) =>
  fill(words[seat === own ? "you" : "another"][key], { name: shortName(names[seat]), ...details });

/** Returns { text, tally } to explain a seat's score in one round, or its total if there is no `round`. */
export function explain(saved, game, { round, seat }) {
  const { words } = saved;
  if (!round) return explainTotal(saved, game, seat);
  const column = game.columns[round - 1];
  if (!column) return undefined;
  if (!column.counts) return { text: words.void };
  const tally = column.seats[seat].shown;
  const score = scoreOf(saved, round, tally);
  if (!score) return column.round.on_paper && { text: words.on_paper };
  const { points, reason } = score;
  const sum = `${tally.trees} + ${scoringOf(saved, round).bonus} = ${points}`.replaceAll(" ", NO_BREAK);
  const details = { points, sum, tricks: words.trick_counts[tally.tricks], trees: words.tree_counts[tally.trees] };
  return { text: sentence(saved, seat, column.points[seat] < points ? "not_best" : reason, details), tally };
}

function explainTotal(saved, { columns, totals }, seat) {
  const terms = columns.filter(({ counts }) => counts).flatMap(({ points }) => points[seat] ?? []);
  const sum = terms.length > 1 ? `${terms.join(" + ")} = ${totals[seat]}` : totals[seat];
  return terms.length > 0 && { text: sentence(saved, seat, "total", { sum }) };
}

/**
 * Returns { text, tally } for a scored round: what this phone's player scored, or else its best scorer, and who now
 * leads.
 */
export function report(saved, game, { number, recorded }) {
  const seat = saved.own ?? recorded.indexOf(Math.max(...recorded));
  const { text, tally } = explain(saved, game, { round: number, seat }) || {};
  return { text: [text, game.open && lead(saved, game)].filter(Boolean).join(" "), tally };
}

/** Returns the sentence that says who is in the lead. */
function lead(saved, { leaders, totals }) {
  const points = totals[leaders[0]];
  if (leaders.length === 1) return sentence(saved, leaders[0], "leads", { points });
  const key = leaders.length === totals.length ? "all_level" : "share_the_lead";
  return fill(saved.words.another[key], { name: listed(leaders.map((seat) => shortName(saved.names[seat]))), points });
}

/** Returns the elements that picture a tally, with each tree standing on a trick, as in the `plots` macro. */
export const plotsOf = ({ tricks, trees }) =>
  Array.from({ length: Math.max(tricks, trees) }, (_, plot) =>
    element("span", {}, plot < trees && copyOf(plot < tricks ? "tree" : "unplanted"), plot < tricks && copyOf("trick")),
  );
