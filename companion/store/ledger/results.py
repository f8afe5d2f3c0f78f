"""Reading a group's results in the order in which they were played."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import func, select

from companion.store.db.models import Result, Seat, Status, Table
from companion.store.db.session import db
from companion.store.ledger.listing import in_group


class Placing(NamedTuple):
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
    group_id: str, game: str, last: tuple[datetime, str] | None, count: int
) -> list[Finished]:
    """The next finished games after the one with that time and uuid."""
    query = in_group(group_id).filter_by(status=Status.FINISHED, game=game, ignored=False)
    if last:
        played_at, uuid = last
        query = query.where(Table.played_at >= played_at)
        query = query.where((Table.played_at > played_at) | (Table.uuid > uuid))
    query = query.order_by(Table.played_at, Table.uuid).limit(count)
    columns = Table.id, Table.uuid, Table.played_at, Table.played_on, Table.mode
    if not (tables := db.session.execute(query.with_only_columns(*columns, Table.cut_short)).all()):
        return []
    placings = placings_at([table.id for table in tables])
    return [Finished._make((*table[:-1], placings[table.id], table.cut_short)) for table in tables]


def placings_at(table_ids: list[str]) -> defaultdict[str, list[Placing]]:
    columns = Result.player_id, Result.total, Result.rank, Result.won, Result.rounds
    query = select(Result.table_id, *columns, Seat.guest).where(Result.table_id.in_(table_ids))
    query = query.join(Seat, (Seat.table_id == Result.table_id) & (Seat.number == Result.seat))
    placings = defaultdict(list)
    for table_id, *placing in db.session.execute(query.order_by(Result.table_id, Result.seat)):
        placings[table_id].append(Placing._make(placing))
    return placings


def count(group_id: str, game: str) -> int:
    query = in_group(group_id).filter_by(status=Status.FINISHED, game=game, ignored=False)
    return db.session.scalar(query.with_only_columns(func.count())) or 0
