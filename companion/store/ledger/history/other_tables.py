"""Reading the cells of a group's other tables, for a game that reuses what was entered there."""

import threading
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from cachetools import LRUCache, cached

from companion.games.game import Cell, Value
from companion.store.cells import game_cells
from companion.store.db.models import Status, Table
from companion.store.db.session import db
from companion.store.ledger.history.listing import latest_first

MOST_TABLES = 200

Read = TypeVar("Read")


def read_each(table: Table, read: Callable[[Mapping[Cell, Value]], Read]) -> list[Read]:
    """Return what `read` makes of the stored moves of the group's latest tables of this game.

    The oldest comes first and this table last. Each gives two results: one for its older moves,
    which are in its checkpoint, and one for its recent ones.
    """
    others = (
        latest_first(table.group_id)
        .filter_by(game=table.game, result_only=False)
        .where(Table.id != table.id, Table.status != Status.DELETED)
        .with_only_columns(Table.id, Table.version)
        .limit(MOST_TABLES)
    )
    pieces = [_read(id, version, read) for id, version in db.session.execute(others).all()[::-1]]
    return [piece for each in (*pieces, _pieces(table, read)) for piece in each]


@lru_cache(maxsize=10 * MOST_TABLES)
def _read(table_id: str, _version: int, read: Callable[[Mapping[Cell, Value]], Any]) -> list[Any]:
    table = db.session.get(Table, table_id)
    return _pieces(table, read) if table else []


def _pieces(table: Table, read: Callable[[Mapping[Cell, Value]], Read]) -> list[Read]:
    return [_read_checkpoint(table, read), read(game_cells(table.recent_cells))]


@cached(LRUCache(MOST_TABLES), lambda table, read: (table.checkpoint_id, read), threading.Lock())
def _read_checkpoint(table: Table, read: Callable[[Mapping[Cell, Value]], Any]) -> Any:
    return read(table.earlier_cells)
