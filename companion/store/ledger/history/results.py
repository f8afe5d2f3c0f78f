"""Reading a group's results in the order in which they were played."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import Select, func, select, tuple_

from companion.store.db.models import Result, Seat, Status, Table
from companion.store.db.session import db
from companion.store.groups.summaries import SortKey
from companion.store.ledger.history.listing import in_group

_MARK = tuple_(Table.played_at, Table.uuid)
_ZONES_APART = timedelta(days=4)
"""An upper bound on the gap between a game's day and its time, even in an archive with no zone."""


class Placing(NamedTuple):
    """One player's result in a finished game."""

    player_id: str
    total: float | None
    rank: int
    won: bool
    rounds: list[tuple[int, str | None]]
    guest: bool = False


class Finished(NamedTuple):
    table_id: str
    uuid: str
    played_at: datetime
    played_on: date
    mode: str
    placings: list[Placing]
    cut_short: bool = False


def after(
    group_id: str, game: str, last: SortKey | None, count: int, before: SortKey | None = None
) -> list[Finished]:
    """Return up to `count` finished games that count in the statistics, in the order played.

    They come after `last` and before `before`, each of which is a game's time and uuid.
    """
    query = _counting(group_id, game, last)
    if before:
        query = query.where(Table.played_at <= before[0], before > _MARK)
    return _read(query.limit(count))


def of_table(table: Table) -> Finished | None:
    """Return the table's result, or None if it does not count in the statistics."""
    return next(iter(_read(_counting(table.group_id, table.game).filter_by(id=table.id))), None)


def first_after(group_id: str, game: str, day: date) -> SortKey | None:
    """Return the time and uuid of the first game after `day` that statistics count, or None."""
    query = _counting(group_id, game).where(Table.played_on > day)
    query = query.where(Table.played_at > _midnight(day) - _ZONES_APART)
    first = db.session.execute(
        query.with_only_columns(Table.played_at, Table.uuid).limit(1)
    ).first()
    return (first.played_at, first.uuid) if first else None


def out_of_order_games(group_id: str, game: str, first: SortKey, day: date) -> list[Finished]:
    """Return the games dated `day` or earlier that sort after `first` due to their time zone."""
    query = _counting(group_id, game, first).where(Table.played_on <= day)
    return _read(query.where(Table.played_at < _midnight(day) + _ZONES_APART))


def count(group_id: str, game: str, last: SortKey | None = None) -> int:
    query = _counting(group_id, game, last).order_by(None)
    return db.session.scalar(query.with_only_columns(func.count())) or 0


def placings_at(table_ids: list[str]) -> defaultdict[str, list[Placing]]:
    columns = Result.player_id, Result.total, Result.rank, Result.won, Result.rounds
    query = select(Result.table_id, *columns, Seat.guest).where(Result.table_id.in_(table_ids))
    query = query.join(Seat, (Seat.table_id == Result.table_id) & (Seat.number == Result.seat))
    placings = defaultdict(list)
    for table_id, *placing in db.session.execute(query.order_by(Result.table_id, Result.seat)):
        placings[table_id].append(Placing._make(placing))
    return placings


def _counting(group_id: str, game: str, last: SortKey | None = None) -> Select[Table]:
    """Return a query for the finished games that count in the statistics, in the order played.

    With `last`, a game's time and uuid, it has only the games after that one.
    """
    query = in_group(group_id).filter_by(status=Status.FINISHED, game=game, ignored=False)
    if last:  # The first condition is for the index.
        query = query.where(Table.played_at >= last[0], last < _MARK)
    return query.order_by(Table.played_at, Table.uuid)


def _read(query: Select[Table]) -> list[Finished]:
    columns = Table.id, Table.uuid, Table.played_at, Table.played_on, Table.mode
    if not (tables := db.session.execute(query.with_only_columns(*columns, Table.cut_short)).all()):
        return []
    placings = placings_at([table.id for table in tables])
    return [Finished._make((*table[:-1], placings[table.id], table.cut_short)) for table in tables]


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
