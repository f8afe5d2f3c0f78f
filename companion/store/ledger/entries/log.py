"""Reading a table's entries."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import String, bindparam, cast, select

from companion.games.game import Change
from companion.store.cells import ENDED, PLAYERS, SETUP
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
    names: list[str] | None = None
    """Who sat there at the time, if players have been added or removed since."""

    @property
    def changes_the_table(self) -> bool:
        return self.changes[0].cell in (*SETUP, ENDED)


def latest(table: Table, count: int, before: int | None = None) -> list[LogEntry]:
    asked = {"table": table.id, "count": count, "before": before or table.version + 1}
    names, found = None, []
    for changes in _new_players_from(table, before) if before else ():
        names = _before_a_recount(changes) or names
    for row in db.session.connection().execute(_LATEST, asked):
        found.append(LogEntry._make((*row, names)))
        names = _before_a_recount(row.changes) or names
    return found


def _new_players_from(table: Table, sequence: int) -> Iterable[list[Change]]:
    later = select(Entry.changes).filter_by(table_id=table.id).where(Entry.sequence >= sequence)
    later = later.where(cast(Entry.changes, String).contains(PLAYERS))
    return db.session.scalars(later.order_by(Entry.sequence.desc()))


def _before_a_recount(changes: list[Change]) -> list[str] | None:
    return next(
        (was for cell, was, now in changes if cell == PLAYERS and len(was) != len(now)), None
    )
