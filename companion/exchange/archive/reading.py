"""Reading an archive. Nothing in it is trusted, so every table is replayed from its entries."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from companion.exchange.archive import models
from companion.exchange.archive.logs import replay_log
from companion.exchange.archive.models import VERSION
from companion.exchange.contents import (
    Contents,
    EveningInFile,
    GroupInFile,
    LocatedRefusal,
    LoggedEntry,
    LoggedGame,
    PlayerInFile,
)
from companion.exchange.past_game import PastGame, Person
from companion.games.game import Change
from companion.games.refusal import Malformed, Refusal
from companion.store.cells import ABANDONED, DELETED, ENDED, IGNORED, game_cells
from companion.store.dates import Period, read_day, read_period, to_local_time, when_played
from companion.store.evenings import adjustments
from companion.store.evenings.evening_state import Adjustment, Attending
from companion.store.evenings.evenings import Plan
from companion.store.ledger.state.derived import Setup
from companion.store.names import clean_name, name_key

People = Mapping[str | None, Person]
"""The archive's players by uuid."""


def read(root: dict[str, Any]) -> Contents:
    """Validate a parsed archive and return its contents. Tables are validated as they are read."""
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
    people = {player.person.uuid: player.person for player in players}
    evenings = [_read_evening(evening, people) for evening in archive.evenings]
    if len(drawn := {each.uuid: each.drawn for each in evenings}) < len(evenings):
        raise Malformed("bad_value", field="uuid")
    tables = _read_tables(archive.tables, people, drawn)
    seasons = list(map(_read_season, archive.seasons))
    return Contents("archive", tables, players, _read_group(archive.group), seasons, evenings)


def _read_season(season: models.Season) -> tuple[str, Period]:
    if not all(period := read_period(season.since, season.until)):
        raise Refusal("season_needs_dates")
    return clean_name(season.name), period


def _read_evening(evening: models.Evening, people: People) -> EveningInFile:
    setup = Setup(evening.game, evening.options, evening.time_zone)
    plan = Plan(evening.name, setup, evening.sittings, evening.draw, evening.seed, evening.minutes)
    plan.check()
    if not 0 <= evening.drawn <= evening.sittings:
        raise Malformed("bad_value", field="drawn")
    present = dict.fromkeys(evening.away, False) | dict.fromkeys(evening.present, True)
    adjusted: dict[str, list[Adjustment]] = {uuid: [] for uuid in present}
    for each in evening.adjustments:
        if each.player not in present:
            raise Malformed("bad_value", field="adjustments")
        adjusted[each.player].append(adjustments.checked(each.id, each.score, each.reason))
    listed = {
        _person(uuid, people): Attending(here, evening.fixed.get(uuid), tuple(adjusted[uuid]))
        for uuid, here in present.items()
    }
    return EveningInFile(evening.uuid, plan, evening.drawn, evening.started_at, listed)


def _read_group(group: models.Group) -> GroupInFile:
    if not re.fullmatch("[0-9a-f]{16}", group.id):
        raise Malformed("bad_value", field="id")
    name = None if group.name is None else clean_name(group.name)
    return GroupInFile(group.id, name, group.founded_at)


def _read_tables(
    tables: Iterable[Any], people: People, drawn: Mapping[str, int]
) -> Iterator[LoggedGame]:
    """Validate and yield each game in an archive.

    `drawn` gives, by uuid, how many rounds of games each game evening has seated so far.
    """
    seen: set[str] = set()
    for number, unread in enumerate(tables, 1):
        seats: tuple[Person, ...] = ()
        try:
            table = models.Table.read(unread, "tables")
            seats = tuple(_person(uuid, people) for uuid in table.seats)
            logged = _read_table(table, seats, people)
            if table.uuid in seen:
                raise Malformed("bad_value", field="uuid")
            if (at := table.evening) and not 0 < at.sitting <= drawn.get(at.uuid, 0):
                raise Malformed("bad_value", field="evening")
            seen.add(table.uuid)
        except Refusal as cause:
            names = [person.name for person in seats]
            raise LocatedRefusal("in_table", cause, names, number=number) from None
        yield logged


def _read_table(table: models.Table, seats: tuple[Person, ...], people: People) -> LoggedGame:
    zone, options = table.time_zone, table.options
    names = [person.name for person in seats]
    order = list(range(len(seats))) if table.order is None else table.order
    setup = Setup(table.game, options, zone, table.result_only, order, table.guests)
    setup.check(names)
    log = [_read_entry(entry, people) for entry in table.entries]
    cells = replay_log(log, setup, names)
    # Use the archive's date instead of working it out. A table without a time zone was dated in
    # the zone of the server that stored it.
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
        moment=to_local_time(played_at, zone),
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
    evening = (at.uuid, at.sitting, at.table) if (at := table.evening) else None
    origin = table.rematch, table.imported_as
    return LoggedGame(past, table.started_at, zone, log, *origin, table.finished_at, evening)


def _read_entry(entry: models.Entry, people: People) -> LoggedEntry:
    author = None if entry.player is None else _person(entry.player, people)
    changes = list(map(Change._make, entry.changes))
    return LoggedEntry(entry.kind, entry.at, changes, author, entry.by_host, entry.undoes)


def _person(uuid: str, people: People) -> Person:
    if uuid not in people:
        raise Malformed("bad_value", field="player")
    return people[uuid]
