"""Changing a table that has started: who sits where, their order, the options, and an early end."""

from collections.abc import Mapping

from companion.games.game import Cell, Change, Value
from companion.store.cells import ENDED, IGNORED
from companion.store.db.models import Device, Kind, Table
from companion.store.db.session import lock_group, writing
from companion.store.errors import Conflict
from companion.store.ledger import details, entries
from companion.store.ledger.sheet import Sheet
from companion.store.ledger.wishes import Wishes


def change(
    table: Table,
    device: Device,
    request: str,
    wishes: Wishes,
    *,
    seen: Mapping[Cell, Value] = {},
    typed: Mapping[Cell, str] = {},
    ignored: bool | None = None,
) -> None:
    """One entry. `seen` is the setup that the wishes rest on, and `typed` are any details."""

    def plan(sheet: Sheet) -> list[Change]:
        setup, wanted = table.setup, wishes.setup_after(table)
        changes = [Change(c, setup[c], now) for c, now in wanted.items() if now != setup[c]]
        if changes and any(setup[cell] != value for cell, value in seen.items()):
            raise Conflict("table_changed")
        if wishes.ended is False or (wishes.ended and not sheet.standings.finished):
            changes.append(Change(ENDED, sheet.shown.get(ENDED), wishes.ended or None))
        if ignored is not None:
            changes.append(Change(IGNORED, sheet.shown.get(IGNORED), ignored or None))
        current = details.current(table)
        return changes + details.changes(table, current, current | dict(typed))

    with writing():
        lock_group(table.group_id)
        entries.write(table, device, request, Kind.TABLE if wishes == Wishes() else Kind.PAD, plan)
