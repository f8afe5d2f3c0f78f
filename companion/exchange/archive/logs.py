"""Checking that a table's entries are ones that the ledger could have made."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.exchange.archive.overwritten_cells import OverwrittenCells
from companion.exchange.contents import LoggedEntry
from companion.games import RULES
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Malformed, Refusal
from companion.games.result import RESULT
from companion.games.shapes import array, mapping, text, whole_number
from companion.store.cells import (
    ABANDONED,
    DELETED,
    ENDED,
    GUESTS,
    IGNORED,
    LINKS,
    OPTIONS,
    ORDER,
    PHONE,
    PLAYERS,
    REMATCH,
    SETUP,
    is_table_cell,
)
from companion.store.db.models import Kind
from companion.store.ledger.entries.recording import MOST_ENTRIES, SPARE_ENTRIES
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables.details import CLEANERS

_MOST_CHANGES = 8 * MOST_ENTRIES  # No entry made at a table changes more than 8 cells.
_MOST_WORK = 100  # Checking may apply this many cells for each change. A real log needs about one.
_CAN_BE_UNDONE = (*SETUP, ENDED, IGNORED, *CLEANERS)


def replay_log(log: Sequence[LoggedEntry], last: Setup, names: list[str]) -> dict[Cell, Value]:
    """Validate a game's log of changes, and return the stored values that it leaves, by key.

    `last` and `names` are the setup and players that the log must end on. The caller validates
    those, and checks the returned values against the game's rules.
    """
    if (
        len(log) > MOST_ENTRIES + 2 * SPARE_ENTRIES
        or sum(len(entry.changes) for entry in log) > _MOST_CHANGES
    ):
        raise Refusal("too_many_entries", most=MOST_ENTRIES)
    rules = RULES[RESULT if last.result_only else last.game]
    ends_on: dict[Cell, Value] = {
        PLAYERS: names,
        GUESTS: last.guests,
        ORDER: last.order,
        OPTIONS: last.options,
    }
    changes = [change for entry in reversed(log) for change in entry.changes]
    setup = ends_on | {cell: was for cell, was, _ in changes if cell in SETUP}
    if setup != ends_on:
        _check_setup(setup, last)

    def start() -> Any:
        return rules.replay(len(setup[PLAYERS]), setup[OPTIONS], {}, setup[ORDER])

    cells: dict[Cell, Value] = {}
    writes_over = any(
        was is not None and (cell in SETUP or not is_table_cell(cell)) for cell, was, _ in changes
    )
    overwritten = OverwrittenCells(rules, start()) if writes_over else None
    for sequence, entry in enumerate(log, 1):
        if not _is_valid_next_entry(entry, sequence, cells, setup):
            raise Refusal("broken_log", entry=sequence)
        for change in entry.changes:
            _write(change, cells, setup)
        if any(change.cell in SETUP for change in entry.changes):
            _check_setup(setup, last)
            if overwritten:
                overwritten.start_again(start(), cells)
        if overwritten:
            overwritten.check(cells, [c for c in entry.changes if not is_table_cell(c.cell)])
            if overwritten.work > _MOST_WORK * len(changes):
                raise Refusal("broken_log", entry=sequence)
    if not all(_same_setup_value(cell, setup[cell], ends_on[cell]) for cell in SETUP):
        raise Refusal("broken_log", entry=len(log))
    return cells


def _write(change: Change, cells: dict[Cell, Value], setup: dict[Cell, Value]) -> None:
    """Apply one logged change in place: to `setup` if it is to the setup, or else to `cells`.

    A value about the table rather than the play, such as its note, is validated first.
    """
    cell, _, now = change
    if cell in SETUP:
        setup[cell] = now
    elif now is None:
        del cells[cell]
    else:
        if is_table_cell(cell):
            _check_table_cell(cell, now, len(setup[PLAYERS]))
        cells[cell] = now


def _is_valid_next_entry(
    entry: LoggedEntry, sequence: int, cells: Mapping[Cell, Value], setup: Mapping[Cell, Value]
) -> bool:
    """Return whether a log entry is well formed and follows from the values stored before it.

    Each of its changes must start from the value that `cells` or `setup` now holds.
    """

    def fits(change: Change) -> bool:
        cell, was, now = change
        own_kind = is_table_cell(cell) == (entry.kind == Kind.TABLE)
        own_kind |= entry.kind == Kind.IMPORT or (
            cell in _CAN_BE_UNDONE and entry.kind != Kind.MOVE
        )
        stood = (
            _same_setup_value(cell, setup[cell], was) if cell in SETUP else cells.get(cell) == was
        )
        return bool(own_kind and stood and was != now)

    once_each = len({change.cell for change in entry.changes}) == len(entry.changes)
    of_one_kind = (
        entry.kind == Kind.IMPORT or len({is_table_cell(c.cell) for c in entry.changes}) == 1
    )
    undoes_earlier = entry.undoes is None or 0 < entry.undoes < sequence
    return once_each and of_one_kind and undoes_earlier and all(map(fits, entry.changes))


def _same_setup_value(cell: Cell, stood: Value, other: Value) -> bool:
    """Return whether two values of one setup field, such as the players or options, are equal.

    Lists of players are compared only by length, since players can be renamed between entries.
    """
    if cell != PLAYERS:
        return bool(stood == other)
    return len(stood) == len([text(name, cell) for name in array(other, cell)])


def _check_setup(setup: Mapping[Cell, Value], last: Setup) -> None:
    """Raise a refusal unless a table's earlier players, order and options were valid.

    `last` is the table's final setup, which supplies the facts that never change, such as the game.
    """
    order, guests = (
        [whole_number(seat, c) for seat in array(setup[c], c)] for c in (ORDER, GUESTS)
    )
    then = replace(last, options=mapping(setup[OPTIONS], OPTIONS), order=order, guests=guests)
    then.check([text(name, PLAYERS) for name in array(setup[PLAYERS], PLAYERS)])


def _check_table_cell(cell: Cell, value: Value, players: int) -> None:
    """Validate a stored value that is about the table rather than the play, such as its note.

    Raise Malformed if the key `cell` is unknown, or cannot hold this value.
    """
    if cell in CLEANERS:
        sound = CLEANERS[cell](text(value, cell)) == value
    elif cell == REMATCH or cell in (f"{PHONE}{seat}" for seat in range(players)):
        sound = text(value, cell).isalnum()
    elif cell == LINKS:
        sound = whole_number(value, cell) > 0
    else:
        sound = cell in (ABANDONED, DELETED, ENDED, IGNORED) and value is True
    if not sound:
        raise Malformed("bad_value", field=cell)
