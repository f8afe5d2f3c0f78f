"""Recording an entry. The only other code that adds entries is imports/staging.py."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, exists, func, select

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store import dates
from companion.store.cells import (
    ABANDONED,
    DAY,
    DELETED,
    ENDED,
    IGNORED,
    REMATCH,
    SETUP,
    TIME,
    is_table_cell,
)
from companion.store.db import notifications
from companion.store.db.models import Device, Entry, Kind, Receipt, Status, Table
from companion.store.db.session import db, lock_row, writing
from companion.store.errors import Conflict, NotAllowed, NotFound, TooMany
from companion.store.groups import summaries
from companion.store.groups.access import roles
from companion.store.ledger.entries import evening_updates
from companion.store.ledger.state import derived
from companion.store.ledger.state.checkpoints import write_cells
from companion.store.ledger.state.setup_changes import apply_setup_changes
from companion.store.ledger.state.table_state import TableState, read_state

MOST_ENTRIES = 20_000
SPARE_ENTRIES = 1_000
_PLAYED_ON_WITHIN = timedelta(hours=1)
_CLOSING_CELLS = (ABANDONED, DELETED, ENDED, REMATCH)

_IS_KNOWN_REQUEST = select(
    exists().where(Entry.table_id == bindparam("table"), Entry.request == bindparam("request"))
    | exists().where(
        Receipt.table_id == bindparam("table"), Receipt.request == bindparam("request")
    )
)

Plan = Callable[[TableState], Sequence[Change]]
"""A function from a table's state to the changes wanted. It runs under the lock, and may refuse."""


def write(
    table: Table, device: Device, request: str, kind: Kind, plan: Plan, undoes: int | None = None
) -> None:
    """Call `plan` with the game's state, and save the changes that it returns as one log entry.

    If they are refused, nothing changes. A request that was accepted before does nothing.
    """
    if table.checkpoint_id:
        read_state(table)  # Warm the cache, so that a long replay does not hold the lock.
    with writing():
        lock_row(table)
        if not (author := roles.find_writer(device, table)):
            raise NotAllowed("not_joined")
        if db.session.scalar(_IS_KNOWN_REQUEST, {"table": table.id, "request": request}):
            return
        if table.status == Status.ABANDONED and kind != Kind.TABLE:
            raise Refusal("abandoned")
        if table.status == Status.DELETED and kind != Kind.TABLE:
            raise NotFound("table_deleted")

        state = read_state(table)
        changes = _compare(table, state, plan(state))
        if changes and kind == Kind.MOVE and table.cut_short:
            raise Refusal("cut_short")
        if not _has_room(table, changes):
            raise TooMany("too_many_entries", most=MOST_ENTRIES)
        if not changes:
            db.session.add(Receipt(table_id=table.id, request=request))
            return
        entry = Entry(
            request=request, kind=kind, undoes=undoes, changes=changes, made_at=dates.now()
        )
        entry.device_id, entry.player_id, entry.by_host = author
        shown = evening_updates.visible_state(table)
        _append(table, entry)
        notifications.announce(table.id, table.version)
        if table.evening_id and evening_updates.visible_state(table) != shown:
            evening_updates.notify(table.evening_id)


def _has_room(table: Table, changes: Sequence[Change]) -> bool:
    """Return whether the limit on the length of a game's log allows these changes.

    A full table can always be abandoned, deleted, ended or given a rematch. Reversing the first
    three is allowed only for SPARE_ENTRIES more entries.
    """
    if not changes:
        receipts = db.session.scalar(select(func.count()).where(Receipt.table_id == table.id))
        return (receipts or 0) < MOST_ENTRIES
    if table.version < MOST_ENTRIES or any(change.cell not in _CLOSING_CELLS for change in changes):
        return table.version < MOST_ENTRIES
    comes_back = any(value is None for cell, _, value in changes if cell != REMATCH)
    return table.version < MOST_ENTRIES + SPARE_ENTRIES or not comes_back


def _compare(table: Table, state: TableState, wanted: Sequence[Change]) -> list[Change]:
    """Return those of the wanted changes that are not already in effect.

    Raise Conflict if a value has changed since the writer saw it. Comparing value by value lets
    five phones save their own seats at once.
    """
    changes = []
    for cell, was, now in wanted:
        shown, stored = state.shown.get(cell), table.cells.get(cell)
        if cell in SETUP:
            shown = stored = table.setup[cell]
        if now in (shown, stored):
            continue
        if was != shown:
            raise Conflict("changed_meanwhile", cell=cell, theirs=shown, yours=now)
        changes.append(Change(cell, stored, now))
    return changes


def _append(table: Table, entry: Entry) -> None:
    """Add an entry to a game's log, and update its stored values, status and results.

    The rules are applied first, since they may refuse it.
    """
    changed = {change.cell for change in entry.changes}
    if not changed.isdisjoint(SETUP):
        apply_setup_changes(table, entry.changes)
    write_cells(table, entry.changes)
    state = read_state(table)
    was, played_at = table.status, table.played_at
    derived.append(table, [entry], state.standings)
    db.session.add(entry)
    if REMATCH in changed:
        table.rematch_id = table.cells.get(REMATCH)
        db.session.expire(table, ["rematch"])

    if was == Status.OPEN and table.status == Status.FINISHED:
        _record_finish_time(table, entry.made_at)
    affects_results = was != table.status or any(
        c in (DAY, TIME, IGNORED, *SETUP) or not is_table_cell(c) for c in changed
    )
    if affects_results and Status.FINISHED in (was, table.status):
        table.results = derived.results(table, state.game_state)
        summaries.invalidate(table.group_id, table.game, min(played_at, table.played_at))


def _record_finish_time(table: Table, now: datetime) -> None:
    """Record when the game finished, unless it began offline or had finished over an hour ago.

    A game that finishes again much later was corrected, not played on.
    """
    if not table.began_offline and now - (table.finished_at or now) < _PLAYED_ON_WITHIN:
        table.finished_at = now
