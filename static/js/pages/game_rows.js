// Draws a game for a list, as the macros in pages/history/_parts.html do.

import { byId, classes, element } from "../phone/page.js";

const bestFirst = (players) =>
  players.some(({ won }) => won) ? [...players].sort((a, b) => b.won - a.won || b.total - a.total) : players;

/** Returns the line of a game's players, each given as { name, total, won }. */
export const scoresOf = (players) =>
  element("span", { class: "scores" }, bestFirst(players).map(({ name, total, won }) =>
    element("span", { class: classes({ won }) }, won && byId("winner").content.cloneNode(true), element("bdi", {}, name), " ", element("b", {}, total))));

/** Returns a list item that links to a game. One that has no winner yet offers to resume it. */
export function gameRow(href, about, players) {
  const state = players.some(({ won }) => won) ? "" : byId("winner").dataset.resume;
  const heading = element("span", { class: "spread quiet" }, element("span", {}, about), element("span", {}, state));
  return element("li", {}, element("a", { class: "game", href }, heading, scoresOf(players)));
}
