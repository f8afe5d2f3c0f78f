// Works out points, totals and the game's progress before the server has confirmed them. Points come from the server's
// look-up table. The rest is adding and comparing, which a test checks against the server's rules.

import { FIELDS, columnsOf, isFull } from "./columns.js";
import { faultOf, sum } from "./faults.js";

export const scoringOf = (saved, number) => saved.scoring[number - 1] ?? saved.scoring.at(-1);

/** Returns a tally's { points, reason } in this round, or undefined while the tally is incomplete. */
export function scoreOf(saved, number, tally) {
  const index = isFull(tally) ? scoringOf(saved, number).tallies[tally.tricks]?.[tally.trees] : undefined;
  const [points, reason] = saved.scores[index] ?? [];
  return reason && { points, reason };
}

/** Returns each seat's points for a round. In a race, only the best score counts. */
function pointsOf(saved, number, tallies) {
  const scores = tallies.map((tally) => scoreOf(saved, number, tally)?.points);
  const best = Math.max(...scores.map((score) => score ?? 0));
  return scores.map((score) => (saved.target && score < best ? 0 : score));
}

/**
 * Returns the column with what its round will record once the waiting entries are accepted: points, problem and
 * progress.
 */
function assess(saved, column) {
  const { number, round, seats, anyway, touched } = column;
  const [kept, shown] = ["kept", "shown"].map((layer) => seats.map((seat) => seat[layer]));
  const full = kept.every(isFull);
  // No server has scored the pocket pad's rounds.
  const confirmed = (!saved.pocket && !anyway && seats.every((seat) => seat.confirmed)) || (round.on_paper && !full);
  const written = confirmed ? round.written : full;
  const fault = confirmed ? round.problem && { text: round.problem, excusable: round.excusable } : full && faultOf(saved, kept);
  const problem = !(anyway && fault?.excusable) && fault;
  const recorded = confirmed ? round.points : full && !problem && pointsOf(saved, number, kept);
  const changing = seats.some((seat) => seat.unsaved);
  // In a game that was ended early, a round that was left half entered gives nothing.
  const points = changing || !(written || saved.cut_after) ? pointsOf(saved, number, shown) : recorded || [];
  const begun = written || kept.some((tally) => tally[FIELDS[0]]);
  return { ...column, begun, written, changing, problem, recorded, points, provisional: touched || !written };
}

/**
 * Returns the game as this phone sees it: its columns, open and last round, totals, leaders and winners. `onShow` is a
 * round that must have a column, even if it is empty.
 */
export function gameOf(saved, onShow = 0) {
  const all = columnsOf(saved, Math.max(onShow, saved.rounds.length + 1)).map((column) => assess(saved, column));
  const played = all.slice(0, all.findLastIndex(({ begun }) => begun) + 1);
  const last = lastRound(saved, played);
  const open = saved.cut_after ? undefined : openRound(played.slice(0, last), last, saved.most_rounds);
  const lastTouched = all.findLastIndex(({ touched }) => touched) + 1;
  const length = Math.max(played.length, lastTouched, onShow, last ?? open);
  const columns = columnsOf(saved, length).slice(0, length).map((column) => assess(saved, column));
  for (const [index, column] of columns.entries()) {
    column.counts = column.number <= (last ?? Infinity);
    column.writable = column.touched || (column.counts && !column.round.hidden && (index === 0 || columns[index - 1].written));
  }
  const counted = columns.filter(({ counts }) => counts);
  const totals = totalsOf(saved, counted.map(({ points }) => points));
  // No winner is shown beside totals that an unsaved correction has changed.
  const over = !open && !counted.some(({ changing }) => changing);
  return {
    columns,
    onShow: columns.filter(({ round }) => !round.hidden),
    open,
    last,
    totals,
    leaders: best([...saved.names.keys()], totals),
    provisional: saved.names.map((_, seat) => counted.some((c) => c.provisional && c.points[seat] !== undefined)),
    winners: over ? firstOf(standingsOf(saved, counted).ranks) : [],
  };
}

const totalsOf = (saved, rounds) => saved.names.map((_, seat) => sum(rounds.map((points) => points?.[seat])));

/** Returns the number of the game's last round, or undefined in a race whose target nobody has reached. */
function lastRound(saved, played) {
  if (saved.cut_after) return saved.cut_after;
  if (!saved.target) return saved.scoring.length;
  const totals = saved.names.map(() => 0);
  return played.find(({ recorded }) => {
    if (recorded) recorded.forEach((points, seat) => (totals[seat] += points));
    return Math.max(...totals) >= saved.target;
  })?.number;
}

/** Returns the number of the round to enter or correct next, or undefined if the game is over. */
function openRound(counted, last, most) {
  const unwritten = counted.find(({ written }) => !written);
  if (unwritten) return unwritten.number;
  if (counted.at(-1)?.problem) return counted.length;
  if (counted.length < (last ?? Infinity)) return Math.min(counted.length + 1, most);
  return counted.find(({ problem }) => problem)?.number;
}

/** Returns the seats that have the highest of these merits. */
const best = (seats, merits) => seats.filter((seat) => seats.every((other) => merits[seat] >= merits[other]));

export const firstOf = (ranks) => [...ranks.keys()].filter((seat) => ranks[seat] === 1);

/** Returns the totals and ranks that these columns have recorded. In a classic game, the last round breaks a tie. */
export function standingsOf(saved, columns) {
  const rounds = columns.map(({ recorded }) => recorded);
  const [totals, last] = [totalsOf(saved, rounds), (!saved.target && rounds.at(-1)) || []];
  const lead = (one, other) => totals[one] - totals[other] || last[one] - last[other];
  return { totals, ranks: totals.map((_, seat) => 1 + [...totals.keys()].filter((other) => lead(other, seat) > 0).length) };
}
