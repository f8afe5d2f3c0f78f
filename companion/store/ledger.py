"""The only code that writes entries, but for whole tables that staging.py brings in."""

from collections.abc import Callable, Sequence

from sqlalchemy import bindparam, exists, func, select

from companion.games import RULES
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal
from companion.store import news, summaries
from companion.store.access import may_write
from companion.store.cells import DAY, REMATCH, is_table_cell
from companion.store.database import db, lock_row, writing
from companion.store.derived import results, status_of, when_played
from companion.store.errors import Conflict, NotAllowed, NotFound, TooMany
from companion.store.models import Device, Entry, Kind, Receipt, Result, Status, Table
from companion.store.sheet import Sheet, read_sheet

MOST_ENTRIES = 20_000

_SEEN = select(
    exists().where(Entry.table_id == bindparam("table"), Entry.request == bindparam("request"))
    | exists().where(
        Receipt.table_id == bindparam("table"), Receipt.request == bindparam("request")
    )
)

Plan = Callable[[Sheet], Sequence[Change]]
"""What somebody wants changed. It runs under the lock, and may refuse."""


def write(
    table: Table, device: Device, request: str, kind: Kind, plan: Plan, undoes: int | None = None
) -> None:
    """Make one entry, once, or refuse and change nothing."""
    with writing():
        lock_row(table)
        if not may_write(device, table):
            raise NotAllowed("not_joined")
        if _seen(table, request):
            return
        if table.status == Status.ABANDONED and kind != Kind.TABLE:
            raise Refusal("abandoned")
        if table.status == Status.DELETED and kind != Kind.TABLE:
            raise NotFound("table_deleted")

        sheet = read_sheet(table)
        changes = _compare(table, sheet, plan(sheet))
        if (table.version if changes else _receipts(table)) >= MOST_ENTRIES:
            raise TooMany("too_many_entries", most=MOST_ENTRIES)
        if not changes:
            db.session.add(Receipt(table_id=table.id, request=request))
            return
        _rewrite(table, changes)
        db.session.add(
            Entry(
                table_id=table.id,
                sequence=table.version,
                request=request,
                kind=kind,
                undoes=undoes,
                device_id=device.id,
                player_id=device.player_id,
                by_host=device.host,
                raw_changes=[change._asdict() for change in changes],
            )
        )
        news.announce(table)


def with_changes(cells: dict[Cell, Value], changes: Sequence[Change]) -> dict[Cell, Value]:
    changed = cells | {change.cell: change.now for change in changes}
    return {cell: value for cell, value in changed.items() if value is not None}


def _seen(table: Table, request: str) -> bool:
    return bool(db.session.scalar(_SEEN, {"table": table.id, "request": request}))


def _receipts(table: Table) -> int:
    return db.session.scalar(select(func.count()).where(Receipt.table_id == table.id)) or 0


def _compare(table: Table, sheet: Sheet, wanted: Sequence[Change]) -> list[Change]:
    """Cell by cell, so that five phones can save their own seats at once."""
    changes = []
    for cell, was, now in wanted:
        shown, stored = sheet.shown.get(cell), table.cells.get(cell)
        if now in (shown, stored):
            continue
        if was != shown:
            raise Conflict("changed_meanwhile", cell=cell, theirs=shown, yours=now)
        changes.append(Change(cell, stored, now))
    return changes


def _rewrite(table: Table, changes: Sequence[Change]) -> None:
    """Bring everything that is derived from the entries up to date."""
    cells = with_changes(table.cells, changes)
    sheet, was, played_at = read_sheet(table, cells), table.status, table.played_at
    table.version += 1
    table.cells = cells
    table.status = status_of(cells, sheet.standings)
    changed = {change.cell for change in changes}
    if REMATCH in changed:
        table.rematch_id = cells.get(REMATCH)
    if DAY in changed:
        table.played_at, table.played_on = when_played(table.started_at, table.time_zone, cells)

    counts_anew = was != table.status or DAY in changed or not all(map(is_table_cell, changed))
    if counts_anew and Status.FINISHED in (was, table.status):
        table.results = _results(table, sheet) if table.status == Status.FINISHED else []
        summaries.forget(table.group_id, table.game, min(played_at, table.played_at))


def _results(table: Table, sheet: Sheet) -> list[Result]:
    player_ids = [seat.player_id for seat in table.seats]
    scored = RULES[table.rules].scored_rounds(sheet.state)
    return [Result(**row) for row in results(table.id, player_ids, sheet.standings, scored)]
