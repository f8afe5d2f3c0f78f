// The trump board of the round in play, including the cards that are still waiting to be sent.

import * as model from "../../phone/model.js";
import { byId, fill, write } from "../../phone/page.js";
import { load, save } from "../../phone/storage.js";
import { actionOf } from "./columns.js";

const FOLDED = "trump folded";

export function foldTrump(folded) {
  save(FOLDED, folded || null);
  model.changed();
}

/**
 * Returns a round's trump board with the waiting moves applied. `plain` is true while every move of the round is a card
 * for the board.
 */
export function boardOf(saved, number) {
  const round = saved.rounds[number - 1] ?? {};
  const board = { cards: [...(round.board ?? [])], moves: round.moves ?? 0, following: round.following };
  board.plain = board.moves === board.cards.length;
  for (const { action, body, next } of model.waiting()) {
    if (model.movePrefixOf(action) !== actionOf(saved, number)) continue;
    const move = Object.fromEntries(new URLSearchParams(body));
    if (move.do === "stop") board.following = false;
    if (Number(move.position) !== board.moves + 1) continue; // The page has it already.
    if (move.do === "board") board.cards.push(move.suit);
    else if (!move.do && board.plain) board.cards.pop();
    else board.plain = false;
    board.moves = next - 1;
  }
  return board;
}

export function drawTrump(saved, number) {
  const strip = byId("trump");
  if (!strip || !number) return;
  const { cards, moves, plain, following } = boardOf(saved, number);
  const count = (suit) => cards.filter((card) => card === suit).length;
  const longest = (saved.rounds[number - 1]?.tiles ?? saved.tiles).reduce((best, suit) => (count(suit) > count(best) ? suit : best));
  const trump = cards.length >= saved.starting_cards && longest;

  for (const column of strip.querySelectorAll("[data-suit]")) {
    column.classList.toggle("reigns", column.dataset.suit === trump);
    // Tapping one suit twice is normal for the two starting cards, so the double-tap guard must allow it.
    column.toggleAttribute("data-repeats", cards.length === 0);
    column.disabled = Boolean(trump && (following || saved.rounds[number - 1]?.followed));
    write(column.querySelector("[data-count]"), String(count(column.dataset.suit)));
  }
  for (const banner of strip.querySelectorAll("[data-banner]")) {
    banner.hidden = banner.dataset.banner !== (trump || String(cards.length));
  }
  if (trump) strip.dataset.spoken = strip.querySelector(`[data-banner=${trump}]`).dataset.says;
  else delete strip.dataset.spoken;

  for (const form of strip.querySelectorAll("form[data-step]")) {
    form.setAttribute("action", form.getAttribute("action").replace(/rounds\/\d+/, `rounds/${number}`));
    form.dataset.within = fill(saved.words.label, { round: number });
    form.elements.position.value = moves + 1;
  }
  strip.classList.toggle("blank", moves === 0);
  // A folded board reappears once anybody at the table uses it.
  strip.hidden = Boolean(load(FOLDED)) && moves === 0;
  if (saved.editable) byId("unfold-trump").hidden = !strip.hidden;
  const takeBack = strip.querySelector(".take-back");
  if (takeBack && plain) {
    takeBack.elements.was.value = JSON.stringify({ do: "board", suit: cards.at(-1) });
    takeBack.querySelector("button").disabled = moves === 0;
  }
}
