"""Reading a table's entries, and undoing one."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select

from companion.games.game import Cell, Change
from companion.store.db.models import Device, Entry, Kind, Player, Table
from companion.store.db.session import db
from companion.store.errors import NotFound
from companion.store.ledger import entries

# Every phone asks these after every entry, so they are built once and run past the ORM.
_AT_TABLE = Entry.table_id == bindparam("table")
_LATEST = (
    select(Entry.sequence, Entry.kind, Entry.undoes, Entry.made_at, Entry.changes)
    .add_columns(Player.name, Entry.by_host)
    .outerjoin(Player)
    .where(_AT_TABLE, Entry.sequence < bindparam("before"))
    .order_by(Entry.sequence.desc())
    .limit(bindparam("count"))
)
_UNDONE = select(Entry.undoes).where(_AT_TABLE, Entry.kind == Kind.UNDO)
_OWN_LAST = (
    select(Entry.sequence, Entry.changes)
    .where(_AT_TABLE, Entry.device_id == bindparam("device"), Entry.kind == Kind.PAD)
    .where(Entry.sequence.not_in(_UNDONE))
    .order_by(Entry.sequence.desc())
    .limit(1)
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


class Undoable(NamedTuple):
    sequence: int
    first_cell: Cell


def latest(table: Table, count: int, before: int | None = None) -> list[LogEntry]:
    asked = {"table": table.id, "count": count, "before": before or table.version + 1}
    return list(map(LogEntry._make, db.session.connection().execute(_LATEST, asked)))


def undoable(table: Table, device: Device) -> Undoable | None:
    """This device's last entry on the pad, unless somebody has written over it since."""
    asked = {"table": table.id, "device": device.id}
    for sequence, changes in db.session.connection().execute(_OWN_LAST, asked).all():
        if all(table.cells.get(change.cell) == change.now for change in changes):
            return Undoable(sequence, changes[0].cell)
    return None


def undo(table: Table, device: Device, request: str, sequence: int) -> None:
    entry = db.session.get(Entry, (table.id, sequence))
    if not entry or entry.kind != Kind.PAD or entry.device_id != device.id:
        raise NotFound("nothing_to_undo")
    inverse = [Change(cell, now, was) for cell, was, now in entry.changes]
    entries.write(table, device, request, Kind.UNDO, lambda _: inverse, undoes=sequence)
