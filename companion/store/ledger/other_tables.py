"""What a group's other tables of a game hold, for a game that offers it again."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import select

from companion.games.game import Cell, Value
from companion.store.cells import game_cells
from companion.store.db.models import Status, Table
from companion.store.db.session import db
from companion.store.ledger.listing import latest_first

MOST_TABLES = 200

Read = TypeVar("Read")


def read_each(table: Table, read: Callable[[Mapping[Cell, Value]], Read]) -> list[Read]:
    """What `read` makes of the cells of the latest ones, oldest first. Each is read only once."""
    others = (
        latest_first(table.group_id)
        .filter_by(game=table.game, result_only=False)
        .where(Table.id != table.id, Table.status != Status.DELETED)
        .with_only_columns(Table.id, Table.version)
        .limit(MOST_TABLES)
    )
    return [_read(id, version, read) for id, version in db.session.execute(others).all()[::-1]]


@lru_cache(maxsize=10 * MOST_TABLES)
def _read(table_id: str, _version: int, read: Callable[[Mapping[Cell, Value]], Any]) -> Any:
    return read(game_cells(db.session.scalar(select(Table.cells).filter_by(id=table_id)) or {}))
