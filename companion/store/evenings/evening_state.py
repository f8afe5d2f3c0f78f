"""An evening's state as plain data: its players, its tables and its standings."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from companion.games import RULES
from companion.games.evening.standings import Place, Standing, standings
from companion.store.db.models import Attendance, Evening, Player, Result, Seat, Status, Table
from companion.store.db.session import db
from companion.store.groups import summaries
from companion.store.ledger.state.table_state import read_state
from companion.store.names import dictionary_order

_NOT_DELETED = Table.status != Status.DELETED
_FACTS = Table.id, Table.sitting, Table.table_number, Table.status, Table.ignored


class Seated(NamedTuple):
    player_id: str
    guest: bool
    total: float | None
    rank: int | None
    """None until the game is finished."""


class DrawnTable(NamedTuple):
    id: str
    sitting: int
    number: int
    status: str
    ignored: bool
    seats: list[Seated]
    has_begun: bool
    rounds: int
    """How many rounds are scored. It is 0 unless the table is open."""

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats]


@dataclass(frozen=True)
class EveningState:
    drawn: int
    sittings: int
    names: dict[str, str]
    """The name of everybody on the attendance list or at a table, by id, sorted by name."""

    present: dict[str, bool]
    """Whether each player on the attendance list is present, by id."""

    tables: list[DrawnTable]

    def at_sitting(self, number: int) -> list[DrawnTable]:
        return [table for table in self.tables if table.sitting == number]

    @cached_property
    def latest(self) -> list[DrawnTable]:
        """The tables of the latest sitting, which is one round of games played side by side."""
        return self.at_sitting(self.drawn)

    @property
    def here(self) -> list[str]:
        """The ids of the players who are present."""
        return [player_id for player_id, present in self.present.items() if present]

    @property
    def open_tables(self) -> list[DrawnTable]:
        return [table for table in self.tables if table.status == Status.OPEN]

    @property
    def finished(self) -> bool:
        return self.drawn == self.sittings and not self.open_tables

    @property
    def play_has_begun(self) -> bool:
        """Whether play has begun at any table of the latest sitting."""
        return any(table.has_begun for table in self.latest)

    def table_of(self, player_id: str | None) -> DrawnTable | None:
        return next((table for table in self.latest if player_id in table.player_ids), None)

    @cached_property
    def standings(self) -> list[Standing]:
        """The evening's standings.

        Somebody at two tables of one sitting counts only at the first.
        """
        games, counted = [], set[tuple[int, str]]()
        for table in self.tables:
            if table.status == Status.FINISHED and not table.ignored:
                games.append(
                    [
                        Place(id, rank or 0, total or 0, guest or (table.sitting, id) in counted)
                        for id, guest, total, rank in table.seats
                    ]
                )
                counted |= {(table.sitting, s.player_id) for s in table.seats if not s.guest}
        return standings(self.here, games)


def read(evening: Evening) -> EveningState:
    """Return the evening's state. Every phone asks at once, so its tables come from a cache."""
    return _with_people(
        evening, _cached_tables(evening.id, evening.version, summaries.revision(evening.group_id))
    )


@lru_cache(maxsize=16)
def _cached_tables(evening_id: str, _version: int, _revision: int | None) -> list[DrawnTable]:
    # Moving games or merging players raises the group's revision instead of the evening's version.
    return _tables(evening_id)


def read_uncached(evening: Evening) -> EveningState:
    """Return the evening's state without using the cache.

    Use this in a write transaction, whose changes may be rolled back and so must not be cached.
    """
    return _with_people(evening, _tables(evening.id))


def table_of(evening: Evening, player_id: str | None) -> str | None:
    """Return the id of the player's table in the latest sitting, without reading the rest."""
    theirs = select(Table.id).filter_by(evening_id=evening.id, sitting=evening.drawn).join(Seat)
    theirs = theirs.where(Seat.player_id == player_id, _NOT_DELETED)
    return db.session.scalar(theirs.order_by(Table.table_number).limit(1))


def attendance(evening: Evening) -> dict[str, bool]:
    """Return whether each player on the evening's attendance list is present, by id."""
    listed = select(Attendance.player_id, Attendance.present).filter_by(evening_id=evening.id)
    return dict(db.session.execute(listed).all())


def _with_people(evening: Evening, tables: list[DrawnTable]) -> EveningState:
    """Build the evening's state from these tables, adding its attendance and names."""
    present = attendance(evening)
    everybody = {*present, *(player_id for table in tables for player_id in table.player_ids)}
    named = select(Player.id, Player.name).where(Player.id.in_(everybody))
    names = dict(
        sorted(db.session.execute(named).all(), key=lambda row: dictionary_order(row.name))
    )
    present = {player_id: present[player_id] for player_id in names if player_id in present}
    return EveningState(evening.drawn, evening.sittings, names, present, tables)


def _tables(evening_id: str) -> list[DrawnTable]:
    """Read the evening's tables in order. Only open ones need their game's rules applied."""
    own = select(Table).filter_by(evening_id=evening_id).where(_NOT_DELETED)
    playing = own.filter_by(status=Status.OPEN).options(selectinload(Table.seats))
    tables = [_read_open_table(table) for table in db.session.scalars(playing)]
    over = own.where(Table.id.not_in([table.id for table in tables])).join(Seat)
    over = over.outerjoin(Result, (Result.table_id == Table.id) & (Result.seat == Seat.number))
    rows = over.with_only_columns(*_FACTS, Seat.player_id, Seat.guest, Result.total, Result.rank)
    seats = defaultdict(list)
    for row in db.session.execute(rows.order_by(Seat.number)):
        seats[row[: len(_FACTS)]].append(Seated._make(row[len(_FACTS) :]))
    tables += [DrawnTable._make((*facts, seated, True, 0)) for facts, seated in seats.items()]
    return sorted(tables, key=lambda table: (table.sitting, table.number))


def _read_open_table(table: Table) -> DrawnTable:
    state, rules = read_state(table), RULES[table.rules]
    seats = [
        Seated(seat.player_id, seat.guest, total, None)
        for seat, total in zip(table.seats, state.standings.totals, strict=True)
    ]
    place = table.sitting or 0, table.table_number or 0
    progress = rules.has_begun(state.game_state), len(rules.scored_rounds(state.game_state))
    return DrawnTable(table.id, *place, table.status, table.ignored, seats, *progress)
