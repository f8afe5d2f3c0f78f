// The faults in a round that the phone can find by adding up. A test checks these against the server's rules.
// A fault is { text }, with the `seat` that it is about, and `excusable` if it may be recorded anyway.

import { fill } from "../../phone/page.js";

export const sum = (numbers) => numbers.reduce((total, number) => total + Number(number ?? 0), 0);

export const tricksIn = (tallies) => sum(tallies.map(({ tricks }) => tricks));

/**
 * Returns the first fault in a whole round, if any. A few impossible tree counts pass, and the server catches those.
 */
export function faultOf(saved, tallies) {
  const counted = tricksIn(tallies);
  if (counted !== saved.tricks) return { text: fill(saved.words.miscount, { counted }) };
  return tallies.map((tally, seat) => playersFault(saved, tally, seat)).find(Boolean) ?? tablesFault(saved, tallies);
}

/** Returns a fault if one player's trees need more pledges than the tricks that they lost. */
export function playersFault({ names, tricks: played, tree_limits: limits, words }, { tricks, trees }, seat) {
  const [pledges, room] = [limits.pledges_for[trees], played - tricks];
  if (!(limits.only_in_lost_tricks && pledges > room)) return undefined;
  return { text: fill(words.no_room[room], { name: names[seat], trees, pledges }), seat, excusable: true };
}

/** Returns a fault if all the players together have more pledges or trees than a round allows. */
function tablesFault({ tree_limits: limits, words }, tallies) {
  const pledges = sum(tallies.map(({ trees }) => limits.pledges_for[trees]));
  const trees = sum(tallies.map((tally) => tally.trees));
  const text = pledges > limits.pledges ? words.too_many_pledges : trees > limits.trees && words.too_many_trees;
  return text ? { text: fill(text, { pledges, trees }), excusable: true } : undefined;
}
