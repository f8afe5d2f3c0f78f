"""The only code that writes entries."""

from collections.abc import Callable, Sequence

from sqlalchemy import bindparam, exists, func, select

from companion.games.game import Cell, Change, Standings, Value
from companion.games.refusal import Refusal
from companion.store import news
from companion.store.access import may_write
from companion.store.database import db, lock_row, writing
from companion.store.errors import Conflict, NotAllowed, TooMany
from companion.store.models import Device, Entry, Kind, Receipt, Result, Status, Table
from companion.store.sheet import ABANDONED, REMATCH, Sheet, read_sheet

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

        sheet = read_sheet(table)
        changes = _compare(table, sheet, plan(sheet))
        if (table.version if changes else _receipts(table)) >= MOST_ENTRIES:
            raise TooMany("too_many_entries", most=MOST_ENTRIES)
        if not changes:
            db.session.add(Receipt(table_id=table.id, request=request))
            return
        cells = with_changes(table.cells, changes)
        _rewrite(table, cells, read_sheet(table, cells))
        db.session.add(
            Entry(
                table_id=table.id,
                sequence=table.version,
                request=request,
                kind=kind,
                undoes=undoes,
                device_id=device.id,
                player_id=device.player_id,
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


def _rewrite(table: Table, cells: dict[Cell, Value], sheet: Sheet) -> None:
    """Bring everything that is derived from the entries up to date."""
    standings, was_finished = sheet.standings, table.status == Status.FINISHED
    table.version += 1
    table.cells = cells
    table.rematch_id = cells.get(REMATCH)
    if ABANDONED in cells:
        table.status = Status.ABANDONED
    else:
        table.status = Status.FINISHED if standings.finished else Status.OPEN
    if table.status == Status.FINISHED:
        table.results = _results(table, standings)
    elif was_finished:
        table.results = []


def _results(table: Table, standings: Standings) -> list[Result]:
    return [
        Result(
            table_id=table.id,
            seat=seat.number,
            player_id=seat.player_id,
            total=standings.totals[seat.number],
            rank=standings.ranks[seat.number],
            won=seat.number in standings.winners,
        )
        for seat in table.seats
    ]
