"""Undo and Redo. Each appends the inverse of one of the device's own entries, and names it.

So a redo is an entry on the pad that undoes an undo, and it can be undone like any other.
"""

from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, func, select, union_all

from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal
from companion.store.cells import SETUP
from companion.store.db.models import Device, Entry, Kind, Table
from companion.store.db.session import db, lock_row, writing
from companion.store.errors import NotFound
from companion.store.ledger import entries
from companion.store.ledger.sheet import Sheet

# Every phone asks this after every entry, so it is built once and runs past the ORM.
_OWN = (Entry.table_id == bindparam("table")) & (Entry.device_id == bindparam("device"))
_STANDING = select(Entry.sequence, Entry.kind, Entry.changes).where(
    _OWN, Entry.sequence.not_in(select(Entry.undoes).where(_OWN, Entry.undoes.is_not(None)))
)
_LAST_FRESH = select(func.coalesce(func.max(Entry.sequence), 0)).where(
    _OWN, Entry.kind == Kind.PAD, Entry.undoes.is_(None)
)
_LAST_OF_EACH = union_all(
    *(
        _STANDING.where(which).order_by(Entry.sequence.desc()).limit(1).subquery().select()
        for which in (
            Entry.kind == Kind.PAD,
            (Entry.kind == Kind.UNDO) & (Entry.sequence > _LAST_FRESH.scalar_subquery()),
        )
    )
)
_INVERSE = {Kind.PAD: Kind.UNDO, Kind.UNDO: Kind.PAD}
_NOTHING = {Kind.PAD: "nothing_to_undo", Kind.UNDO: "nothing_to_redo"}


class Reversible(NamedTuple):
    sequence: int
    changes: list[Change]


def reversible(table: Table, device: Device) -> dict[Kind, Reversible]:
    """What Undo would reverse, under PAD, and Redo, under UNDO.

    Neither is offered once somebody has written over it, or once the table has moved on to a
    rematch. A new entry of the device's own ends what it could redo.
    """
    if table.rematch_id:
        return {}
    asked = {"table": table.id, "device": device.id}
    return {
        Kind(kind): Reversible(sequence, changes)
        for sequence, kind, changes in db.session.connection().execute(_LAST_OF_EACH, asked).all()
        if all(_stored(table, change.cell) == change.now for change in changes)
    }


def reverse(table: Table, device: Device, request: str, kind: Kind, sequence: int) -> None:
    """The entry that a button named."""
    entry = db.session.get(Entry, (table.id, sequence))
    if not entry or entry.kind != kind or entry.device_id != device.id:
        raise NotFound(_NOTHING[kind])
    plan = partial(_inverse, table, entry.changes)
    entries.write(table, device, request, _INVERSE[kind], plan, undoes=sequence)


def reverse_latest(table: Table, device: Device, request: str, kind: Kind) -> None:
    """The entry that the button would name just now."""

    def plan(sheet: Sheet) -> list[Change]:
        if not entry:  # Only here, so that a request that was accepted before still succeeds.
            raise Refusal(_NOTHING[kind])
        return _inverse(table, entry.changes, sheet)

    with writing():
        lock_row(table)
        entry = reversible(table, device).get(kind)
        entries.write(
            table, device, request, _INVERSE[kind], plan, entry.sequence if entry else None
        )


def _stored(table: Table, cell: Cell) -> Value:
    return table.setup[cell] if cell in SETUP else table.cells.get(cell)


def _inverse(table: Table, changes: list[Change], sheet: Sheet) -> list[Change]:
    """A cell that the entry emptied may show what tracking filled in."""
    return [
        Change(cell, sheet.shown.get(cell) if table.cells.get(cell) == now else now, was)
        for cell, was, now in changes
    ]
