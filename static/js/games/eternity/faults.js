// What the phone can tell is wrong with a round by adding up. A test holds this to the rules.
// A fault is { text }, with the `seat` that it is about, and `excusable` if it may be recorded anyway.

import { fill } from "../../phone/page.js";

export const sum = (numbers) => numbers.reduce((total, number) => total + Number(number ?? 0), 0);

export const tricksIn = (tallies) => sum(tallies.map(({ tricks }) => tricks));

/** Of a whole round. A few impossible trees pass, and the server catches those. */
export function faultOf(saved, tallies) {
  const counted = tricksIn(tallies);
  if (counted !== saved.tricks) return { text: fill(saved.words.miscount, { counted }) };
  return tallies.map((tally, seat) => playersFault(saved, tally, seat)).find(Boolean) ?? tablesFault(saved, tallies);
}

export function playersFault({ names, tricks: played, tree_limits: limits, words }, { tricks, trees }, seat) {
  const [pledges, room] = [limits.pledges_for[trees], played - tricks];
  if (!(limits.only_in_lost_tricks && pledges > room)) return undefined;
  return { text: fill(words.no_room[room], { name: names[seat], trees, pledges }), seat, excusable: true };
}

function tablesFault({ tree_limits: limits, words }, tallies) {
  const pledges = sum(tallies.map(({ trees }) => limits.pledges_for[trees]));
  const trees = sum(tallies.map((tally) => tally.trees));
  const text = pledges > limits.pledges ? words.too_many_pledges : trees > limits.trees && words.too_many_trees;
  return text ? { text: fill(text, { pledges, trees }), excusable: true } : undefined;
}
