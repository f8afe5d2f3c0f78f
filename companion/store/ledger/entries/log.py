"""Reading a table's entries."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import String, bindparam, cast, select

from companion.games.game import Change
from companion.store.cells import ENDED, PLAYERS, SETUP
from companion.store.db.models import Entry, Player, Table
from companion.store.db.session import db

# This query runs after every entry, so it is built once and bypasses the ORM.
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
    names: list[str] | None = None
    """The players' names at the time, if players have been added or removed since."""

    @property
    def changes_the_table(self) -> bool:
        """Whether the entry changed the table's setup or its early end, rather than the play."""
        return self.changes[0].cell in (*SETUP, ENDED)


def latest(table: Table, count: int, before: int | None = None) -> list[LogEntry]:
    """Return the table's latest `count` entries, newest first, below sequence `before` if given."""
    asked = {"table": table.id, "count": count, "before": before or table.version + 1}
    names, found = None, []
    for changes in _player_changes_from(table, before) if before else ():
        names = _names_before_resize(changes) or names
    for row in db.session.connection().execute(_LATEST, asked):
        found.append(LogEntry._make((*row, names)))
        names = _names_before_resize(row.changes) or names
    return found


def _player_changes_from(table: Table, sequence: int) -> Iterable[list[Change]]:
    """Return the changes of entries from `sequence` on that may change players, newest first."""
    later = select(Entry.changes).filter_by(table_id=table.id).where(Entry.sequence >= sequence)
    later = later.where(cast(Entry.changes, String).contains(PLAYERS))
    return db.session.scalars(later.order_by(Entry.sequence.desc()))


def _names_before_resize(changes: list[Change]) -> list[str] | None:
    """Return the players' names before these changes, if they changed the number of players."""
    return next(
        (was for cell, was, now in changes if cell == PLAYERS and len(was) != len(now)), None
    )
