"""Reading a table's entries, and undoing one."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from companion.games.game import Cell, Change
from companion.store import ledger
from companion.store.database import db
from companion.store.errors import NotFound
from companion.store.models import Device, Entry, Kind, Player, Table

_AT_TABLE = Entry.table_id == bindparam("table")
_UNDONE = select(Entry.undoes).where(_AT_TABLE, Entry.kind == Kind.UNDO)
_OWN_LAST = (
    select(Entry.sequence, Entry.raw_changes)
    .where(_AT_TABLE, Entry.device_id == bindparam("device"), Entry.kind == Kind.PAD)
    .where(Entry.sequence.not_in(_UNDONE))
    .order_by(Entry.sequence.desc())
    .limit(1)
)


class Undoable(NamedTuple):
    sequence: int
    first_cell: Cell


def latest(table: Table, count: int, before: int | None = None) -> list[Entry]:
    query = select(Entry).filter_by(table_id=table.id)
    if before is not None:
        query = query.where(Entry.sequence < before)
    return list(db.session.scalars(query.order_by(Entry.sequence.desc()).limit(count)))


def authors(table: Table) -> list[str]:
    query = select(Player.name).join(Entry).where(Entry.table_id == table.id)
    return sorted(db.session.scalars(query.distinct()))


def undoable(table: Table, device: Device) -> Undoable | None:
    """This device's last entry on the pad, unless somebody has written over it since."""
    # Past the ORM, since every phone asks after every entry.
    asked = {"table": table.id, "device": device.id}
    for sequence, changes in db.session.connection().execute(_OWN_LAST, asked).all():
        if all(table.cells.get(change["cell"]) == change["now"] for change in changes):
            return Undoable(sequence, changes[0]["cell"])
    return None


def undo(table: Table, device: Device, request: str, sequence: int) -> None:
    entry = db.session.get(Entry, (table.id, sequence))
    if not entry or entry.kind != Kind.PAD or entry.device_id != device.id:
        raise NotFound("nothing_to_undo")
    inverse = [Change(cell, now, was) for cell, was, now in entry.changes]
    ledger.write(table, device, request, Kind.UNDO, lambda _: inverse, undoes=sequence)
