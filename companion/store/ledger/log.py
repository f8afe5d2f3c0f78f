"""Reading a table's entries."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select

from companion.games.game import Change
from companion.store.db.models import Entry, Player, Table
from companion.store.db.session import db

# Every phone asks this after every entry, so it is built once and runs past the ORM.
_LATEST = (
    select(Entry.sequence, Entry.kind, Entry.undoes, Entry.made_at, Entry.changes)
    .add_columns(Player.name, Entry.by_host)
    .outerjoin(Player)
    .where(Entry.table_id == bindparam("table"), Entry.sequence < bindparam("before"))
    .order_by(Entry.sequence.desc())
    .limit(bindparam("count"))
)


class LogEntry(NamedTuple):
    """An entry as plain data, with its author's name as it is now."""

    sequence: int
    kind: str
    undoes: int | None
    made_at: datetime
    changes: list[Change]
    author: str | None
    by_host: bool


def latest(table: Table, count: int, before: int | None = None) -> list[LogEntry]:
    asked = {"table": table.id, "count": count, "before": before or table.version + 1}
    return list(map(LogEntry._make, db.session.connection().execute(_LATEST, asked)))
