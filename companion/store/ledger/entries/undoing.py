"""Undo and Redo. Each appends the inverse of one of the device's own entries, and refers to it.

A redo is stored as a PAD entry that undoes an UNDO entry, so it can be undone like any other.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, bindparam, exists, select
from sqlalchemy.orm import aliased

from companion.games import GAMES
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal
from companion.games.result import RESULT
from companion.store.cells import OPTIONS, SETUP
from companion.store.db.models import Device, Entry, Kind, Table
from companion.store.db.session import db, lock_row, writing
from companion.store.errors import NotFound
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState


def _latest(*conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    """Return a subquery for the sequence of a device's latest entry that meets the conditions."""
    own = select(Entry.sequence).filter_by(table_id=bindparam("table"), device_id=Device.id)
    return (
        own.where(*conditions)
        .order_by(Entry.sequence.desc())
        .limit(1)
        .correlate(Device)
        .scalar_subquery()
    )


# This query runs after every entry, so it is built once and bypasses the ORM.
_later, _found = aliased(Entry), aliased(Entry)
_NOT_UNDONE = ~exists().where(
    _later.table_id == Entry.table_id, _later.undoes == Entry.sequence
).correlate(Entry)
_LAST_OWN = (
    select(Device.id, _found.sequence, _found.kind, _found.changes)
    .add_columns(_latest(Entry.kind == Kind.PAD, Entry.undoes.is_(None)))
    .join(
        _found,
        _found.sequence.in_(
            [_latest(Entry.kind == kind, _NOT_UNDONE) for kind in (Kind.PAD, Kind.UNDO)]
        ),
    )
    .where(_found.table_id == bindparam("table"), Device.id.in_(bindparam("devices")))
)
_INVERSE = {Kind.PAD: Kind.UNDO, Kind.UNDO: Kind.PAD}
_NOTHING = {Kind.PAD: "nothing_to_undo", Kind.UNDO: "nothing_to_redo"}


class Reversible(NamedTuple):
    sequence: int
    changes: list[Change]


ByDevice = Mapping[str, Mapping[Kind, Reversible]]


def reversible_by(table: Table, devices: Sequence[Device]) -> ByDevice:
    """Return, by device id, the log entries that its Undo and Redo buttons would reverse.

    Undo's is under the key PAD, and Redo's under UNDO. Neither is offered once somebody has
    overwritten its values, or once the table has a rematch. Redo is no longer offered after the
    device makes a new entry.
    """
    found: defaultdict[str, dict[Kind, Reversible]] = defaultdict(dict)
    if table.rematch_id or not devices:
        return found
    for device_id, sequence, kind, changes, fresh in _last_own_entries(table, devices):
        unchanged = all(_stored(table, change.cell) == change.now for change in changes)
        # Undoing the first result of a game that was added by hand would leave nothing of it.
        is_the_game = table.result_only and any(c.cell == RESULT and c.was is None for c in changes)
        if unchanged and not is_the_game and (kind == Kind.PAD or sequence > (fresh or 0)):
            found[device_id][Kind(kind)] = Reversible(sequence, changes)
    return found


def last_save(table: Table, device: Device) -> Reversible | None:
    """Return the device's latest undoable save that it has not undone, even if overwritten."""
    for _, sequence, kind, changes, _ in _last_own_entries(table, [device]):
        if kind == Kind.PAD:
            return Reversible(sequence, changes)
    return None


def reverse(table: Table, device: Device, request: str, kind: Kind, sequence: int) -> None:
    """Undo or redo the device's own entry with this sequence, by appending its inverse."""
    entry = db.session.get(Entry, (table.id, sequence))
    if not entry or entry.kind != kind or entry.device_id != device.id:
        raise NotFound(_NOTHING[kind])
    plan = partial(_inverse, table, entry.changes)
    recording.write(table, device, request, _INVERSE[kind], plan, undoes=sequence)


def reverse_latest(table: Table, device: Device, request: str, kind: Kind) -> None:
    """Reverse the device's latest reversible entry of this kind: PAD to undo, UNDO to redo."""

    def plan(state: TableState) -> list[Change]:
        if not entry:  # Refusing inside the plan lets a repeated request still succeed.
            raise Refusal(_NOTHING[kind])
        return _inverse(table, entry.changes, state)

    with writing():
        lock_row(table)
        entry = reversible_by(table, [device])[device.id].get(kind)
        recording.write(
            table, device, request, _INVERSE[kind], plan, entry.sequence if entry else None
        )


def _last_own_entries(table: Table, devices: Sequence[Device]) -> Sequence[Any]:
    """Return the database rows of each device's latest save and latest Undo not yet reversed."""
    asked = {"table": table.id, "devices": [device.id for device in devices]}
    return db.session.connection().execute(_LAST_OWN, asked).all()


def _stored(table: Table, cell: Cell) -> Value:
    return table.setup[cell] if cell in SETUP else table.cells.get(cell)


def _inverse(table: Table, changes: list[Change], state: TableState) -> list[Change]:
    """Return the changes that would reverse an entry's changes."""

    def inverse(cell: Cell, was: Value, now: Value) -> Change:
        if cell == OPTIONS and not table.result_only:  # Rounds may have been played since.
            return Change(cell, now, GAMES[table.game].pin_past(state.game_state, was))
        # A cell that the entry emptied may show what tracking filled in.
        return Change(cell, state.shown.get(cell) if table.cells.get(cell) == now else now, was)

    return [inverse(*change) for change in changes]
