// Opens one of the pocket pad's games on a blank pad, and stores each entry in it at once.

import { fillIn } from "../games/eternity/blank.js";
import * as model from "../phone/model.js";
import { byId, main } from "../phone/page.js";
import { hasRows } from "../phone/rows.js";
import { announcing } from "../phone/speech.js";
import { askToEnd, drawFinish } from "./finish.js";
import { changeGame, deleteGame, everyGame, findGame, keepGame, newGame, openGame } from "./games.js";
import { gameAskedFor, padPageOf, pageOf } from "./pages.js";
import { roundsWithEntries, writeIntoPage } from "./rounds.js";

const id = gameAskedFor();
const pad = `/tables/${id}`;
const setupOf = ({ names, target, tiles, dealer }) => ({ names, target, tiles, dealer });
const openedWith = findGame(id);

function leaveFor(url) {
  main.inert = true;
  location.replace(url);
}

/** Stores any entry that was just made, and then gives the pad's own script the game as it is stored. */
function refresh() {
  const game = findGame(id);
  if (main.inert) return;
  // Another tab may have deleted the game, or changed its set-up.
  if (!game) return leaveFor(pageOf("index"));
  if (JSON.stringify(setupOf(game)) !== JSON.stringify(setupOf(openedWith))) return leaveFor(padPageOf(game));

  const result = writeIntoPage(game);
  const entry = model.waiting().find((each) => each.pad === pad);
  if (entry) return store(game, entry);
  if (JSON.stringify(result) !== JSON.stringify(game.result)) keepGame({ ...game, result, ended: result.cutShort });
  announcing(() => drawFinish({ ...game, result }));
}

/** Stores an entry. To reverse it later, the game remembers whether its round had been recorded anyway. */
function store(game, entry) {
  const { action, body, does } = entry;
  const anyway = game.rounds[action.split("/").at(-1) - 1]?.anyway;
  changeGame(game, { rounds: roundsWithEntries(), latest: hasRows(body) ? { action, body, does, anyway } : game.latest });
  model.accepted(entry);
}

function setEnded(ended) {
  changeGame(findGame(id), { ended });
  model.changed();
}

/** Opens the game's rematch, and starts it first if there is none. */
function rematch() {
  const begun = everyGame().find(({ after }) => after === id);
  if (begun) location.assign(padPageOf(begun));
  else openGame(openedWith, { ...newGame(), after: id });
}

function discard() {
  if (!confirm(byId("pocket-words").dataset.discard)) return;
  deleteGame(id);
  model.discardGame(pad);
}

const ACTIONS = {
  "end-now": () => askToEnd(findGame(id)),
  "end-confirmed": () => setEnded(true),
  reopen: () => setEnded(false),
  "start-rematch": rematch,
  "discard-game": discard,
};

if (openedWith) {
  const { names, began } = openedWith;
  fillIn(pad, { ...setupOf(openedWith), order: [...names.keys()], began: new Date(began) }, `${pageOf("new")}?game=${id}`);
  // A set-up with another mode or number of players has another page.
  if (!padPageOf(openedWith).startsWith(byId("pocket-words").dataset.page)) leaveFor(padPageOf(openedWith));
}
model.watch(refresh);
main.addEventListener("click", ({ target }) => ACTIONS[target.closest("button")?.id]?.());
