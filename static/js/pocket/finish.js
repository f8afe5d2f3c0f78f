// The end of a game on the pocket pad: the winners' scene, the picture and Rematch.
//
// The page has a template of the scene and the picture for each way that the players can be ranked. Their text has
// placeholders such as {0} for the best total, {n0} for that player's name, and {n0:5} if it must fit 5 ems.

import { scoresOf } from "../pages/game_rows.js";
import { offerAsPng } from "../pages/png.js";
import { byId, copyOf, fill, listed } from "../phone/page.js";
import { applaud } from "../phone/screen.js";
import { playersOf } from "./games.js";
import { pageOf } from "./pages.js";

const WIDEST_LINE = 330;
const words = () => byId("pocket-words").dataset;
const ruler = document.createElement("canvas").getContext("2d");

let drawn;

function emsOf(text) {
  ruler.font = "bold 100px serif";
  return ruler.measureText(text).width / 100;
}

/** Shortens text to this width with an ellipsis, and drops the two characters that XML cannot hold. */
function fit(text, ems = Infinity) {
  const letters = [...String(text).replace(/[\ufffe\uffff]/g, "")];
  if (emsOf(letters.join("")) <= ems) return letters.join("");
  while (letters.length > 1 && emsOf(`${letters.join("")}…`) > ems) letters.pop();
  return `${letters.join("")}…`;
}

/** Fills in the placeholders of every text under this node, and returns the node. */
function filled(node, values) {
  if (node.data) node.data = node.data.replace(/{(\w+)(?::([\d.]+))?}/g, (_, name, ems) => fit(values[name], ems));
  for (const child of node.childNodes) filled(child, values);
  return node;
}

function headline(names, winners) {
  const name = listed(winners.map((seat) => names[seat]));
  return fill(winners.length > 1 ? words().share : words().wins, { name });
}

/** Returns the sentence on how the game was won. */
function howItWasWon({ target, result: { totals, winners, cutShort } }) {
  const total = totals[winners[0]];
  if (cutShort) return words().endedEarly;
  const tie = winners.length > 1 ? (target ? "tiedRace" : "tied") : totals.filter((each) => each === total).length > 1 && "tieBroken";
  return fill(words()[tie || (total === 1 ? "wonWithOne" : "wonWith")], { total });
}

/** Returns the scene and the picture of a finished game. */
function resultOf(game) {
  const { names, result: { totals, ranks } } = game;
  const seats = [...names.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const { day, caption } = JSON.parse(byId("saved").textContent);
  const values = { day, caption, how: howItWasWon(game) };
  seats.forEach((seat, place) => Object.assign(values, { [`n${place}`]: names[seat], [place]: totals[seat] }));
  return filled(byId(`ranked-${seats.map((seat) => ranks[seat]).join("")}`).content.cloneNode(true), values).children;
}

function offerPicture(picture, game, said) {
  for (const line of picture.querySelectorAll(":scope > text")) {
    line.setAttribute("font-size", Math.min(line.getAttribute("font-size"), WIDEST_LINE / emsOf(line.textContent)));
  }
  byId("result-picture").alt = `${said}. ${playersOf(game).map(({ name, total }) => `${name} ${total}`).join(", ")}`;
  byId("result-save").download = `eternity-${game.date}.svg`;
  offerAsPng(URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" })));
}

/** Shows what belongs to a game that is over, or takes it away again. */
export function drawFinish(game) {
  const { winners, cutShort, scored } = game.result;
  if (drawn === JSON.stringify(game.result)) return;
  const [wasPlaying, isOver] = [drawn && !byId("finish"), winners.length > 0];
  drawn = JSON.stringify(game.result);
  byId("end-now").hidden = isOver || scored.length === 0;
  byId("reopen").hidden = !cutShort;
  byId("result").hidden = !isOver;
  for (const id of ["finish", "rematch"]) byId(id)?.remove();
  if (!isOver) return;

  const [scene, picture] = resultOf(game);
  scene.dataset.spoken = headline(game.names, winners);
  offerPicture(picture, game, scene.dataset.spoken);
  byId("outcome").append(scene);
  byId("panel").append(copyOf("next-game"));
  byId("rematch").querySelector("a").href = `${pageOf("new")}#like=${game.id}`;
  if (!wasPlaying) return;
  scrollTo(0, 0);
  applaud();
}

/** Asks whether to end the game now, and shows who would win. */
export function askToEnd({ names, result }) {
  const winners = [...names.keys()].filter((seat) => result.ranks[seat] === 1);
  byId("if-it-ends").textContent = fill(words().ifItEnds, { result: headline(names, winners) });
  byId("totals-if-it-ends").replaceChildren(scoresOf(playersOf({ names, result: { ...result, winners } })));
  byId("ending").showModal();
}
