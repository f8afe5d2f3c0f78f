"""Lists of a group's tables. An import's tables are left out until it is published."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.orm import selectinload

from companion.store.db.models import (
    Group,
    Player,
    Seat,
    Status,
    Table,
    published,
)
from companion.store.db.session import db
from companion.store.names import dictionary_order

_BATCH_SIZE = 200
_RECENT_TABLES = 100


@dataclass(frozen=True)
class Filter:
    player_id: str | None = None
    game: str | None = None
    mode: str | None = None
    since: date | None = None
    until: date | None = None
    deleted: bool = False
    open_too: bool = False


class Identity(NamedTuple):
    """The fields by which an import recognises a game that the group already has."""

    id: str
    uuid: str
    played_on: date
    started_at: datetime
    time_zone: str | None
    imported_as: str | None
    version: int


def in_group(group_id: str) -> Select[Table]:
    return select(Table).where(Table.group_id == group_id, published(Table))


def latest_first(group_id: str) -> Select[Table]:
    return in_group(group_id).order_by(Table.played_at.desc(), Table.uuid.desc())


def latest(group_id: str) -> Table | None:
    return db.session.scalar(latest_first(group_id).limit(1))


def usual_time_zone(group_id: str) -> str | None:
    """Return the time zone of the group's latest game."""
    table = latest(group_id)
    return table.time_zone if table else None


def identities(group_id: str | None, *which: ColumnElement[bool]) -> list[Identity]:
    """Return what identifies each of the group's games that meets these conditions."""
    columns = (getattr(Table, name) for name in Identity._fields)
    query = in_group(group_id or "").where(*which).with_only_columns(*columns)
    return list(map(Identity._make, db.session.execute(query.order_by(Table.played_at))))


def by_ids(table_ids: list[str]) -> Iterator[Table]:
    for start in range(0, len(table_ids), _BATCH_SIZE):
        some = select(Table).where(Table.id.in_(table_ids[start : start + _BATCH_SIZE]))
        yield from db.session.scalars(some.options(selectinload(Table.seats))).all()


def count(group_id: str) -> int:
    return db.session.scalar(in_group(group_id).with_only_columns(func.count())) or 0


def some_finished(group_id: str, most: int) -> list[str]:
    """Return the ids of up to `most` finished games, to learn cheaply whether there are any."""
    query = in_group(group_id).filter_by(status=Status.FINISHED).with_only_columns(Table.id)
    return list(db.session.scalars(query.limit(most)))


def open_tables(group_id: str, most: int | None = None) -> list[Table]:
    """Return the group's open tables, the latest first. With `most`, load only that many."""
    # Materialised, or the database would walk the whole history in order of date to find them.
    every = in_group(group_id).filter_by(status=Status.OPEN)
    dated = every.with_only_columns(Table.id, Table.played_at).cte().prefix_with("MATERIALIZED")
    latest = select(dated.c.id).order_by(dated.c.played_at.desc()).limit(most)
    tables = db.session.scalars(_with_players(select(Table).where(Table.id.in_(latest))))
    return sorted(tables, key=lambda table: table.played_at, reverse=True)


def past_tables(group_id: str, wanted: Filter, count: int, skip: int = 0) -> list[Table]:
    query = _with_players(latest_first(group_id))
    if wanted.deleted:
        query = query.filter_by(status=Status.DELETED)
    else:
        left_out = [Status.DELETED] if wanted.open_too else [Status.OPEN, Status.DELETED]
        query = query.where(Table.status.not_in(left_out))
    if wanted.player_id:
        query = query.where(Table.seats.any(Seat.player_id == wanted.player_id))
    if wanted.game:
        query = query.filter_by(game=wanted.game)
    if wanted.mode:
        query = query.filter_by(mode=wanted.mode)
    if wanted.since:
        query = query.where(Table.played_on >= wanted.since)
    if wanted.until:
        query = query.where(Table.played_on <= wanted.until)
    return list(db.session.scalars(query.limit(count).offset(skip)))


def each(query: Select[Table]) -> Iterator[Table]:
    """Yield the query's tables with their seats, loading them in batches to save memory."""
    query = query.options(selectinload(Table.seats)).execution_options(yield_per=_BATCH_SIZE)
    yield from db.session.scalars(query)


def _with_players(query: Select[Table]) -> Select[Table]:
    return query.options(
        selectinload(Table.seats), selectinload(Table.results), selectinload(Table.evening)
    )


def regulars(group: Group) -> list[Player]:
    """Return the players to offer for a new game, those who played most recently first."""
    recent = latest_first(group.id).limit(_RECENT_TABLES).subquery()
    query = select(Seat.player_id, recent.c.played_at).join(recent, recent.c.id == Seat.table_id)
    rows = db.session.execute(query.order_by(recent.c.played_at))
    last_seen = {player_id: played_at.timestamp() for player_id, played_at in rows}
    ranked = exists().where(Seat.player_id == Player.id, ~Seat.guest)
    offered = select(Player).filter_by(group_id=group.id, hidden=False).where(ranked)
    players = db.session.scalars(offered.where(published(Player)))
    return sorted(
        players,
        key=lambda player: (
            -last_seen.get(player.id, float("-inf")),
            dictionary_order(player.name),
        ),
    )
