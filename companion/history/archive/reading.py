"""Reading an archive. Every table is replayed from its entries, so nothing in it is trusted."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from companion.games import GAMES
from companion.games.game import Change
from companion.games.refusal import Malformed, Refusal
from companion.games.result import RESULT
from companion.games.shapes import array, flag, mapping, text, whole_number
from companion.history.archive import VERSION
from companion.history.archive.logs import replay_log
from companion.history.arrivals import Arrival, Contents, Founding, Logged
from companion.history.past import Guest, Located, PastGame
from companion.store.cells import ABANDONED, played
from companion.store.derived import YEARS, read_day, when_played
from companion.store.models import Kind
from companion.store.names import clean_name, clean_seating, name_key
from companion.store.tables import time_zones
from companion.store.zones import on_the_wall

_LONGEST_ID = 200


def read(root: dict[str, Any]) -> Contents:
    if (version := whole_number(root.get("version"), "version")) not in range(1, VERSION + 1):
        raise Refusal("newer_archive", version=version)
    players = [_player(mapping(row, "players")) for row in array(root.get("players"), "players")]
    guests = {guest.uuid: guest for guest, _ in players}
    tables = _tables(array(root.get("tables"), "tables"), guests)
    return Contents("archive", tables, players, _group(mapping(root.get("group"), "group")))


def _group(group: dict[str, Any]) -> Founding:
    if not re.fullmatch("[0-9a-f]{16}", group_id := text(group.get("id"), "id")):
        raise Malformed("bad_value", field="id")
    name = None if group.get("name") is None else clean_name(text(group["name"], "name"))
    return Founding(group_id, name, _moment(group, "founded_at"))


def _player(player: dict[str, Any]) -> tuple[Guest, list[str]]:
    guest = Guest(clean_name(text(player.get("name"), "name")), _id(player, "uuid"))
    former = array(player.get("former_names"), "former_names")
    return guest, [name_key(text(name, "former_names")) for name in former]


def _tables(tables: list[Any], guests: Mapping[str | None, Guest]) -> Iterator[Arrival]:
    seen: set[str | None] = set()
    for number, table in enumerate(tables, 1):
        names: list[str] = []
        try:
            table = mapping(table, "tables")
            seats = tuple(_guest(uuid, guests) for uuid in array(table.get("seats"), "seats"))
            names = [guest.name for guest in seats]
            arrival = _table(table, seats, guests)
            if arrival.game.uuid in seen:
                raise Malformed("bad_value", field="uuid")
            seen.add(arrival.game.uuid)
        except Refusal as cause:
            raise Located("in_table", cause, names, number=number) from None
        yield arrival


def _table(
    table: dict[str, Any], seats: tuple[Guest, ...], guests: Mapping[str | None, Guest]
) -> Arrival:
    if (game := text(table.get("game"), "game")) not in GAMES:
        raise Refusal("no_such_game", games=", ".join(GAMES))
    zone = table.get("time_zone")
    if zone is not None and text(zone, "time_zone") not in time_zones():
        raise Refusal("no_such_time_zone")
    options = mapping(table.get("options"), "options")
    if not (result_only := flag(table.get("result_only"), "result_only")):
        clean_seating([guest.name for guest in seats])
    elif options:
        GAMES[game].check_options(options)
    log = [
        _entry(mapping(row, "entries"), guests) for row in array(table.get("entries"), "entries")
    ]
    cells = replay_log(log, RESULT if result_only else game, len(seats), options)
    started_at = _moment(table, "started_at")
    # As the archive says, not as we would work out: without a zone, it was another server's day.
    day = read_day(text(table.get("date"), "date"))
    played_at, played_on = when_played(started_at, zone, cells)
    if abs(day - played_on).days > (0 if zone else 2):
        raise Malformed("bad_value", field="date")
    past = PastGame(
        game=game,
        seats=seats,
        options=options,
        cells=played(cells),
        day=day,
        moment=on_the_wall(played_at, zone),
        result_only=result_only,
        abandoned=ABANDONED in cells,
        uuid=_id(table, "uuid"),
    )
    past.standings  # noqa: B018 - Replayed here, where a refusal can still name its table.
    rematch, imported_as = (table.get(f) and _id(table, f) for f in ("rematch", "imported_as"))
    return Arrival(past, started_at, zone, log, rematch or None, imported_as or None)


def _entry(entry: dict[str, Any], guests: Mapping[str | None, Guest]) -> Logged:
    if entry.get("kind") not in list(Kind):
        raise Malformed("not_a_choice", field="kind", choices=", ".join(Kind))
    changes = [array(change, "changes") for change in array(entry.get("changes"), "changes")]
    if not changes or any(len(change) != len(Change._fields) for change in changes):
        raise Malformed("bad_value", field="changes")
    player, undoes = entry.get("player"), entry.get("undoes")
    return Logged(
        Kind(entry["kind"]),
        _moment(entry, "at"),
        [Change(text(cell, "changes"), was, now) for cell, was, now in changes],
        None if player is None else _guest(player, guests),
        flag(entry.get("by_host"), "by_host"),
        None if undoes is None else whole_number(undoes, "undoes"),
    )


def _guest(uuid: object, guests: Mapping[str | None, Guest]) -> Guest:
    if guest := guests.get(text(uuid, "player")):
        return guest
    raise Malformed("bad_value", field="player")


def _id(row: dict[str, Any], field: str) -> str:
    if not 0 < len(value := text(row.get(field), field)) <= _LONGEST_ID:
        raise Malformed("bad_value", field=field)
    return value


def _moment(row: dict[str, Any], field: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text(row.get(field), field))
        # A year's grace, since the last day on a wall may be another year in UTC.
        if moment.tzinfo and YEARS[0] - 1 <= moment.year <= YEARS[-1] + 1:
            return moment.astimezone(UTC)
    except ValueError:
        pass
    raise Malformed("bad_value", field=field)
