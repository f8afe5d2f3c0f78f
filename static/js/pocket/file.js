// The file that "Send my games" writes. It is an archive of the finished games, which Import reads. Its field `pocket`
// also has every game as it is stored, which only the pocket pad reads.

import { nameKey } from "../pages/names.js";
import { load, save } from "../phone/storage.js";
import { everyGame, findGame, keepGame, newUuid } from "./games.js";

const VERSION = 1;
const GROUP = "group";
const SUITS = ["earth", "sea", "sky"];

/** Returns the id under which this phone's games are imported, so that a later file finds the same group. */
function groupId() {
  if (!load(GROUP)) save(GROUP, newUuid().replaceAll("-", "").slice(-16));
  return load(GROUP);
}

/**
 * Returns a round's cells, as games/eternity/cells.py names them. A round that the phone scored is marked as recorded
 * anyway, because the server finds a few impossible trees that the phone cannot.
 */
function cellsOf({ rows }, number, { names, result }) {
  const tallies = names.map((_, seat) => rows[`seats-${seat}`]?.split(",").map(Number)).map((row) => row && { tricks: row[0], trees: row[1] });
  const cells = tallies.map((tally, seat) => [`seat/${seat}`, tally]);
  if (tallies[rows.last_trick]?.tricks) cells.push(["last_trick", Number(rows.last_trick)]);
  if (result.scored.includes(number)) cells.push(["anyway", tallies]);
  return cells.filter(([, value]) => value !== undefined).map(([path, value]) => [`round/${number}/${path}`, null, value]);
}

function tableOf(game, uuidOf) {
  const { id, names, target, tiles, dealer, began, date, zone, rounds, result } = game;
  const changes = rounds.slice(0, result.scored.at(-1)).flatMap((round, index) => cellsOf(round, index + 1, game));
  if (result.cutShort) changes.push(["table/ended", null, true]);
  const entries = [{ kind: "import", at: new Date(game.changed), by_host: true, changes }];
  const options = { dealer, tiles, ...(target && { target }) };
  return { uuid: id, game: "eternity", options, result_only: false, started_at: began, time_zone: zone, date, seats: names.map(uuidOf), entries };
}

/** Returns the text of the file. */
export function fileOfGames() {
  const games = everyGame().reverse();
  const finished = games.filter(({ result }) => result?.winners.length);
  const players = new Map(finished.flatMap(({ names }) => names).map((name) => [nameKey(name), { name, uuid: newUuid(), former_names: [] }]));
  return JSON.stringify({
    format: "companion-archive",
    version: 2,
    group: { id: groupId(), founded_at: games[0].began },
    players: [...players.values()],
    tables: finished.map((game) => tableOf(game, (name) => players.get(nameKey(name)).uuid)),
    pocket: { version: VERSION, games },
  });
}

const isText = (value) => typeof value === "string";
const isListOf = (list, isItem) => Array.isArray(list) && list.every(isItem);

const isRound = ({ rows, board }) =>
  isListOf(board, (suit) => SUITS.includes(suit)) &&
  Object.entries(rows).every(([name, value]) => isText(value) && /^(seats-\d \d+,\d+|last_trick \d)$/.test(`${name} ${value}`));

/** Returns whether a value from a file is a game that the pages can show. It may throw instead of returning false. */
function isGame({ id, began, date, names, target, tiles, dealer, rounds, changed, latest, result }) {
  const numbers = result ? [result.totals, result.winners, result.scored] : [];
  return (
    [id, began, date, dealer].every(isText) && /^[\w-]+$/.test(id) && [Date.parse(began), new Date(changed).getTime()].every(Number.isFinite) &&
    isListOf(names, isText) && names.length >= 2 && names.length <= 5 && (target === null || Number.isInteger(target)) &&
    String([...tiles].sort()) === String(SUITS) && isListOf(rounds, isRound) &&
    (!latest || (isText(latest.body) && latest.action.startsWith(`/tables/${id}/rounds/`))) &&
    numbers.every((list) => isListOf(list, Number.isInteger))
  );
}

/** Returns the games in a file's text and its group's id, or else the name of what is wrong with it. */
function parse(text) {
  let file;
  try {
    file = JSON.parse(text);
    if (!file.pocket) return { fault: "notOurs" };
    if (file.pocket.version > VERSION) return { fault: "newer" };
    if (file.pocket.games.every(isGame)) return { games: file.pocket.games, group: file.group.id };
  } catch {
    // It is reported below.
  }
  return { fault: file?.pocket || text.includes('"companion-archive"') ? "damaged" : "notOurs" };
}

/**
 * Stores the games in a file that the phone lacks, or has in an older state. Returns the number `added`, or else the
 * `fault` for which nothing was read.
 */
export function readGames(text) {
  const { games, group, fault } = parse(text);
  if (fault) return { fault };
  if (!load(GROUP) && /^[0-9a-f]{16}$/.test(group)) save(GROUP, group);
  return { added: games.filter((game) => !(findGame(game.id)?.changed >= game.changed) && keepGame(game)).length };
}
