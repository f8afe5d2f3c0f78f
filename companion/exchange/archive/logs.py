"""Checking that a table's entries are ones that the ledger could have made."""

from collections.abc import Mapping, Sequence

from companion.exchange.contents import LoggedEntry
from companion.games import RULES
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Malformed, Refusal
from companion.games.shapes import text, whole_number
from companion.store.cells import (
    ABANDONED,
    DELETED,
    LINKS,
    PHONE,
    REMATCH,
    game_cells,
    is_table_cell,
)
from companion.store.db.models import Kind
from companion.store.ledger.details import CLEANERS
from companion.store.ledger.entries import MOST_ENTRIES

_MOST_CHANGES = 7 * MOST_ENTRIES  # No entry made on a pad changes more than 7 cells.


def replay_log(
    log: Sequence[LoggedEntry], rules: str, players: int, options: Mapping[str, Value]
) -> dict[Cell, Value]:
    """The cells that it leaves. The caller checks those against the rules."""
    if len(log) > MOST_ENTRIES or sum(len(entry.changes) for entry in log) > _MOST_CHANGES:
        raise Refusal("too_many_entries", most=MOST_ENTRIES)
    cells: dict[Cell, Value] = {}
    for sequence, entry in enumerate(log, 1):
        if not _follows(entry, sequence, cells):
            raise Refusal("broken_log", entry=sequence)
        if any(was is not None and not is_table_cell(cell) for cell, was, _ in entry.changes):
            # The log goes on showing what is about to be written over.
            RULES[rules].replay(players, options, game_cells(cells))
        for cell, _, now in entry.changes:
            if now is None:
                del cells[cell]
                continue
            if is_table_cell(cell):
                _check_table_cell(cell, now, players)
            cells[cell] = now
    return cells


def _follows(entry: LoggedEntry, sequence: int, cells: Mapping[Cell, Value]) -> bool:
    def fits(change: Change) -> bool:
        is_event = is_table_cell(change.cell)
        own_kind = entry.kind == Kind.IMPORT or is_event == (entry.kind == Kind.TABLE)
        return bool(own_kind and cells.get(change.cell) == change.was != change.now)

    once_each = len({change.cell for change in entry.changes}) == len(entry.changes)
    undoes_earlier = entry.undoes is None or 0 < entry.undoes < sequence
    return once_each and undoes_earlier and all(map(fits, entry.changes))


def _check_table_cell(cell: Cell, value: Value, players: int) -> None:
    if cell in CLEANERS:
        sound = CLEANERS[cell](text(value, cell)) == value
    elif cell == REMATCH or cell in (f"{PHONE}{seat}" for seat in range(players)):
        sound = text(value, cell).isalnum()
    elif cell == LINKS:
        sound = whole_number(value, cell) > 0
    else:
        sound = cell in (ABANDONED, DELETED) and value is True
    if not sound:
        raise Malformed("bad_value", field=cell)
