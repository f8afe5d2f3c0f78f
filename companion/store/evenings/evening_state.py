"""An evening's state as plain data: its players, its tables and its standings."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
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


class Adjustment(NamedTuple):
    """The host's change to a player's score for the evening. A win is worth 1."""

    id: str
    score: float
    reason: str


class Attending(NamedTuple):
    """What an evening's list says of one player."""

    present: bool = True
    fixed_table: int | None = None
    adjustments: tuple[Adjustment, ...] = ()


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

    colours: dict[str, int]
    listed: dict[str, Attending]
    """The attendance list, by id, sorted by name."""

    tables: list[DrawnTable]
    set_aside: list[DrawnTable]
    """The tables whose scores arrived after a new draw had replaced them. They do not count."""

    def at_sitting(self, number: int) -> list[DrawnTable]:
        return [table for table in self.tables if table.sitting == number]

    @cached_property
    def latest(self) -> list[DrawnTable]:
        """The tables of the latest sitting, which is one round of games played side by side."""
        return self.at_sitting(self.drawn)

    @property
    def here(self) -> list[str]:
        """The ids of the players who are present."""
        return [player_id for player_id, each in self.listed.items() if each.present]

    @property
    def fixed(self) -> dict[str, int]:
        """The table of each player who must stay at one."""
        return {id: each.fixed_table for id, each in self.listed.items() if each.fixed_table}

    @property
    def without_a_seat(self) -> list[str]:
        """The ids of the players who are present, but whom the latest draw did not seat."""
        seated = {player_id for table in self.latest for player_id in table.player_ids}
        return [player_id for player_id in self.here if player_id not in seated]

    @property
    def open_tables(self) -> list[DrawnTable]:
        return [table for table in self.tables if table.status == Status.OPEN]

    @property
    def finished(self) -> bool:
        return self.drawn == self.sittings and not self.open_tables

    @property
    def has_a_result(self) -> bool:
        return any(standing.games for standing in self.standings)

    @property
    def play_has_begun(self) -> bool:
        """Whether play has begun at any table of the latest sitting."""
        return any(table.has_begun for table in self.latest)

    @property
    def is_finding_tables(self) -> bool:
        """Whether fewer than half of the latest sitting's tables have begun."""
        return 2 * sum(table.has_begun for table in self.latest) < len(self.latest)

    def has_played(self, player_id: str) -> bool:
        return any(table.has_begun and player_id in table.player_ids for table in self.tables)

    def adjusted_at(self, table: DrawnTable) -> bool:
        """Return whether the score of any of the table's players has been adjusted."""
        return any(self.listed[id].adjustments for id in table.player_ids if id in self.listed)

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
        adjusted = {
            player_id: sum((_exact(one.score) for one in each.adjustments), Fraction())
            for player_id, each in self.listed.items()
            if each.adjustments
        }
        return standings(self.here, games, adjusted)

    @cached_property
    def tied_scores(self) -> set[Fraction]:
        """The scores that more than one player has."""
        counts = Counter(each.score for each in self.ranked)
        return {score for score, players in counts.items() if players > 1}

    @property
    def ranked(self) -> list[Standing]:
        """The standings of those who have a finished game or an adjustment."""
        return [each for each in self.standings if each.games or each.score]


def _exact(score: float) -> Fraction:
    """Return the fraction that a float stands for, so that a third added to a third can tie."""
    return Fraction(score).limit_denominator(12_000)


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


def attendance(evening: Evening) -> dict[str, Attending]:
    """Return the evening's attendance list, by the players' ids."""
    columns = Attendance.present, Attendance.fixed_table, Attendance.adjustments
    rows = select(Attendance.player_id, *columns).filter_by(evening_id=evening.id)
    return {
        player_id: Attending(present, fixed_table, tuple(map(Adjustment._make, adjustments)))
        for player_id, present, fixed_table, adjustments in db.session.execute(rows)
    }


def _with_people(evening: Evening, tables: list[DrawnTable]) -> EveningState:
    """Build the evening's state from these tables, adding its attendance and names."""
    listed = attendance(evening)
    everybody = {*listed, *(player_id for table in tables for player_id in table.player_ids)}
    named = select(Player.id, Player.name, Player.colour).where(Player.id.in_(everybody))
    rows = sorted(db.session.execute(named), key=lambda row: dictionary_order(row.name))
    names = {row.id: row.name for row in rows}
    return EveningState(
        evening.drawn,
        evening.sittings,
        names,
        colours={row.id: row.colour for row in rows},
        listed={player_id: listed[player_id] for player_id in names if player_id in listed},
        tables=[table for table in tables if table.sitting],
        set_aside=[table for table in tables if not table.sitting],
    )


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
    return sorted(tables, key=lambda table: (table.sitting or 0, table.number or 0))


def _read_open_table(table: Table) -> DrawnTable:
    state, rules = read_state(table), RULES[table.rules]
    seats = [
        Seated(seat.player_id, seat.guest, total, None)
        for seat, total in zip(table.seats, state.standings.totals, strict=True)
    ]
    place = table.sitting or 0, table.table_number or 0
    progress = rules.has_begun(state.game_state), len(rules.scored_rounds(state.game_state))
    return DrawnTable(table.id, *place, table.status, table.ignored, seats, *progress)
