"""Deriving a table's rows from its entries, the same way for live and imported games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from companion.games import GAMES, RULES
from companion.games.game import Cell, Change, Standings, Value
from companion.games.refusal import Refusal
from companion.store.cells import ABANDONED, DAY, DELETED, IGNORED, SETUP, TIME
from companion.store.dates import time_zones, when_played
from companion.store.db.models import Entry, Result, Seat, Status, Table
from companion.store.names import check_seating
from companion.store.tokens import new_id

UNKNOWN_MODE = "unknown"


@dataclass(frozen=True)
class Setup:
    """How a table is set up: its game, options, time zone, playing order and guests."""

    game: str
    options: dict[str, Value]
    time_zone: str | None = None
    result_only: bool = False
    order: Sequence[int] | None = None
    guests: Sequence[int] = ()

    @property
    def mode(self) -> str:
        if self.result_only and not self.options:
            return UNKNOWN_MODE
        return GAMES[self.game].mode(self.options)

    def check(self, names: Sequence[str]) -> None:
        if self.game not in GAMES:
            raise Refusal("no_such_game", games=", ".join(GAMES))
        if self.time_zone is not None and self.time_zone not in time_zones():
            raise Refusal("no_such_time_zone")
        if not self.result_only:
            GAMES[self.game].start(len(names), self.options)
            check_seating(names)
        elif self.options:
            GAMES[self.game].check_options(self.options)
        seats = list(range(len(names)))
        if self.order is not None and sorted(self.order) != seats:
            raise Refusal("not_an_order", last=len(names) - 1)
        for seat in set(self.guests) - set(seats):
            raise Refusal("no_such_seat", number=seat, last=len(names) - 1)


def new_table(setup: Setup, player_ids: Sequence[str], started_at: datetime, id: str = "") -> Table:
    table = Table(id=id or new_id(), game=setup.game, mode=setup.mode, options=setup.options)
    table.started_at, table.time_zone = started_at, setup.time_zone
    table.result_only, table.playing_order = (
        setup.result_only,
        list(setup.order or range(len(player_ids))),
    )
    table.version, table.recent_cells, table.status, table.cut_short = 0, {}, Status.OPEN, False
    table.ignored = False
    table.played_at, table.played_on = when_played(started_at, setup.time_zone, {})
    table.seats = [
        Seat(table_id=table.id, number=number, player_id=player_id, guest=number in setup.guests)
        for number, player_id in enumerate(player_ids)
    ]
    return table


def with_changes(cells: dict[Cell, Value], changes: Iterable[Change]) -> dict[Cell, Value]:
    """Return a copy of a game's stored values with the changes applied, where None erases one.

    Changes to the setup, such as the players or options, are skipped.
    """
    changed = cells | {change.cell: change.now for change in changes if change.cell not in SETUP}
    return {cell: value for cell, value in changed.items() if value is not None}


def append(table: Table, entries: Sequence[Entry], standings: Standings) -> None:
    """Number new log entries, and update the table's version, status and date to match.

    The table's stored values must already include their changes.
    """
    for sequence, entry in enumerate(entries, table.version + 1):
        entry.table_id, entry.sequence = table.id, sequence
    changes = [change for entry in entries for change in entry.changes]
    table.version += len(entries)
    table.status, table.cut_short = _status(table.cells, standings), standings.cut_short
    table.ignored = IGNORED in table.cells
    if any(change.cell in (DAY, TIME) for change in changes):
        table.played_at, table.played_on = when_played(
            table.started_at, table.time_zone, table.cells
        )


def results(table: Table, state: Any) -> list[Result]:
    """Build the table's result rows from the game's state. Only a finished table has any."""
    if table.status != Status.FINISHED:
        return []
    rules = RULES[table.rules]
    standings, rounds = rules.standings(state), rules.scored_rounds(state)
    return [
        Result(
            table_id=table.id,
            seat=seat,
            player_id=player_id,
            total=standings.totals[seat],
            rank=standings.ranks[seat],
            won=seat in standings.winners,
            rounds=[(round.points[seat], round.verdicts[seat]) for round in rounds],
        )
        for seat, player_id in enumerate(table.player_ids)
    ]


def _status(cells: Mapping[Cell, Value], standings: Standings) -> Status:
    if DELETED in cells:
        return Status.DELETED
    if ABANDONED in cells:
        return Status.ABANDONED
    return Status.FINISHED if standings.finished else Status.OPEN
