"""Changing a table that has started: who sits where, their order, the options, and an early end."""

from collections.abc import Mapping

from companion.games.game import Cell, Change, Value
from companion.store.cells import ENDED, IGNORED
from companion.store.db.models import Device, Kind, Table
from companion.store.db.session import lock_group, writing
from companion.store.errors import Conflict
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState
from companion.store.ledger.tables import details
from companion.store.ledger.tables.table_changes import TableChanges


def change(
    table: Table,
    device: Device,
    request: str,
    wanted: TableChanges,
    *,
    seen: Mapping[Cell, Value] = {},
    typed: Mapping[Cell, str] = {},
    ignored: bool | None = None,
) -> None:
    """Change the table's setup, early end and details in one entry.

    `seen` is the setup that the writer saw, and `typed` holds any new day, time, place or note.
    """

    def plan(state: TableState) -> list[Change]:
        setup, new_setup = table.setup, wanted.setup_after(table)
        changes = [Change(c, setup[c], now) for c, now in new_setup.items() if now != setup[c]]
        if changes and any(setup[cell] != value for cell, value in seen.items()):
            raise Conflict("table_changed")
        if wanted.ended is False or (wanted.ended and not state.standings.finished):
            changes.append(Change(ENDED, state.shown.get(ENDED), wanted.ended or None))
        if ignored is not None:
            changes.append(Change(IGNORED, state.shown.get(IGNORED), ignored or None))
        current = details.current(table)
        return changes + details.changes(table, current, current | dict(typed))

    with writing():
        lock_group(table.group_id)
        recording.write(
            table, device, request, Kind.TABLE if wanted == TableChanges() else Kind.PAD, plan
        )
