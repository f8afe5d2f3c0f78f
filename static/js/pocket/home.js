// The pocket pad's Home: the phone's games, each player's wins, and the file that holds them all.

import { gameRow } from "../pages/game_rows.js";
import { nameKey } from "../pages/names.js";
import { watch, changed } from "../phone/model.js";
import { whenReadyForOffline } from "../phone/offline_cache.js";
import { byId, element, fill } from "../phone/page.js";
import { fileOfGames, readGames } from "./file.js";
import { everyGame, newGame, playersOf } from "./games.js";
import { padPageOf } from "./pages.js";

const LATEST = 5;
const LARGEST_FILE = 20_000_000;
const words = byId("backup").dataset;

function row(game) {
  const day = new Date(game.began).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  const mode = game.target ? fill(words.race, game) : words.classic;
  return gameRow(padPageOf(game), `${day} · ${mode}`, playersOf(game));
}

/** Returns each player's name, games and wins in these games, the most wins first. */
function winsIn(games) {
  const counts = new Map();
  for (const { name, won } of games.flatMap(playersOf)) {
    const count = counts.get(nameKey(name)) ?? { name, games: 0, wins: 0 };
    counts.set(nameKey(name), { ...count, games: count.games + 1, wins: count.wins + won });
  }
  return [...counts.values()].sort((a, b) => b.wins - a.wins || a.games - b.games || a.name.localeCompare(b.name));
}

const winsRow = ({ name, games, wins }) =>
  element("tr", {}, element("th", { scope: "row", class: "player" }, element("bdi", {}, name)), element("td", {}, games), element("td", {}, element("b", {}, wins)));

/** Fills the list or table in the section with this id, and hides the section if it is empty. */
function fillSection(id, rows) {
  byId(id).querySelector("ul, tbody").replaceChildren(...rows);
  byId(id).hidden = rows.length === 0;
}

function draw() {
  const games = everyGame();
  const finished = games.filter(({ result }) => result?.winners.length);
  fillSection("playing", games.filter((game) => !finished.includes(game)).map(row));
  fillSection("latest-games", finished.slice(0, LATEST).map(row));
  fillSection("earlier-games", finished.slice(LATEST).map(row));
  fillSection("wins", winsIn(finished).map(winsRow));
  byId("only-copy").hidden = games.length === 0;
}

/** Shares the file of games where the phone can, and otherwise saves it. */
function send() {
  const file = new File([fileOfGames()], `eternity-${newGame().date}.json`, { type: "application/json" });
  const download = () => element("a", { href: URL.createObjectURL(file), download: file.name }).click();
  // Closing the share sheet is an AbortError. Chromium says that it can share JSON, and then refuses.
  if (navigator.canShare?.({ files: [file] })) navigator.share({ files: [file] }).catch(({ name }) => name === "AbortError" || download());
  else download();
}

async function read({ target: input }) {
  const [file] = input.files;
  if (!file) return;
  const { added, fault } = file.size > LARGEST_FILE ? { fault: "notOurs" } : readGames(await file.text());
  Object.assign(byId("file-read"), { textContent: fill(words[fault ?? "added"], { count: added }), className: fault ? "notice" : "" });
  input.value = "";
  changed();
}

watch(draw);
whenReadyForOffline(() => (byId("ready").hidden = false));
byId("send").addEventListener("click", send);
byId("choose-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", read);
