"""Reading an archive. Every table is replayed from its entries, so nothing in it is trusted."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from companion.exchange.archive import models
from companion.exchange.archive.logs import replay_log
from companion.exchange.archive.models import VERSION
from companion.exchange.contents import (
    Contents,
    GroupInFile,
    Located,
    LoggedEntry,
    LoggedGame,
    PlayerInFile,
)
from companion.exchange.past_game import PastGame, Person
from companion.games.game import Change
from companion.games.refusal import Malformed, Refusal
from companion.store.cells import ABANDONED, DELETED, ENDED, IGNORED, game_cells
from companion.store.dates import on_the_wall, read_day, when_played
from companion.store.ledger.derived import Setup
from companion.store.names import clean_name, name_key

People = Mapping[str | None, Person]
"""By uuid."""


def read(root: dict[str, Any]) -> Contents:
    if (version := models.Versioned.read(root, "archive").version) not in range(1, VERSION + 1):
        raise Refusal("newer_archive", version=version)
    archive = models.Archive.read(root, "archive")
    players = [
        PlayerInFile(
            Person(clean_name(player.name), player.uuid),
            list(map(name_key, player.former_names)),
            player.hidden,
        )
        for player in archive.players
    ]
    tables = _tables(archive.tables, {player.person.uuid: player.person for player in players})
    return Contents("archive", tables, players, _group(archive.group))


def _group(group: models.Group) -> GroupInFile:
    if not re.fullmatch("[0-9a-f]{16}", group.id):
        raise Malformed("bad_value", field="id")
    name = None if group.name is None else clean_name(group.name)
    return GroupInFile(group.id, name, group.founded_at)


def _tables(tables: Iterable[Any], people: People) -> Iterator[LoggedGame]:
    seen: set[str] = set()
    for number, unread in enumerate(tables, 1):
        seats: tuple[Person, ...] = ()
        try:
            table = models.Table.read(unread, "tables")
            seats = tuple(_person(uuid, people) for uuid in table.seats)
            logged = _table(table, seats, people)
            if table.uuid in seen:
                raise Malformed("bad_value", field="uuid")
            seen.add(table.uuid)
        except Refusal as cause:
            names = [person.name for person in seats]
            raise Located("in_table", cause, names, number=number) from None
        yield logged


def _table(table: models.Table, seats: tuple[Person, ...], people: People) -> LoggedGame:
    zone, options = table.time_zone, table.options
    names = [person.name for person in seats]
    order = list(range(len(seats))) if table.order is None else table.order
    setup = Setup(table.game, options, zone, table.result_only, order, table.guests)
    setup.check(names)
    log = [_entry(entry, people) for entry in table.entries]
    cells = replay_log(log, setup, names)
    # As the archive says, not as we would work out: without a zone, it was another server's day.
    day = read_day(table.date)
    played_at, played_on = when_played(table.started_at, zone, cells)
    if abs(day - played_on).days > (0 if zone else 2):
        raise Malformed("bad_value", field="date")
    past = PastGame(
        game=table.game,
        seats=seats,
        options=options,
        cells=game_cells(cells),
        day=day,
        moment=on_the_wall(played_at, zone),
        result_only=table.result_only,
        order=order,
        guests=table.guests,
        ended=ENDED in cells,
        abandoned=ABANDONED in cells,
        ignored=IGNORED in cells,
        deleted=DELETED in cells,
        uuid=table.uuid,
    )
    past.standings  # noqa: B018 - Replayed here, where a refusal can still name its table.
    return LoggedGame(past, table.started_at, zone, log, table.rematch, table.imported_as)


def _entry(entry: models.Entry, people: People) -> LoggedEntry:
    author = None if entry.player is None else _person(entry.player, people)
    changes = list(map(Change._make, entry.changes))
    return LoggedEntry(entry.kind, entry.at, changes, author, entry.by_host, entry.undoes)


def _person(uuid: str, people: People) -> Person:
    if uuid not in people:
        raise Malformed("bad_value", field="player")
    return people[uuid]
