"""Two copies of one game: choosing the one to keep, and passing on what was said of the other."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import exists, select

from companion.games.game import Cell, Change, Value
from companion.store.cells import DELETED, IGNORED, NOTE, PLACE, game_cells
from companion.store.db.models import Device, Entry, Kind, Table
from companion.store.db.session import db
from companion.store.ledger.entries import recording
from companion.store.ledger.history import listing
from companion.store.ledger.tables import details
from companion.store.tokens import new_id

_BATCH_SIZE = 200
_REMARKS = (DELETED, IGNORED, PLACE, NOTE)


class Copy(NamedTuple):
    id: str
    version: int


class Twins(NamedTuple):
    """Two copies of a game: the one to keep, and the one to drop."""

    kept: Copy
    spare: Copy
    remarks: Mapping[Cell, Value]
    """What only the spare one has: that it was deleted or does not count, its place or its note."""


def choose(pairs: Mapping[str, str]) -> list[Twins]:
    """Decide which to keep of each pair of table ids. If nothing decides it, keep the second.

    A pair is left out if the scores of both were entered here and differ, since both may be wanted.
    """
    every, found = list(pairs.items()), []
    for start in range(0, len(every), _BATCH_SIZE):
        ids = [id for pair in every[start : start + _BATCH_SIZE] for id in pair]
        tables, by_hand = {table.id: table for table in listing.by_ids(ids)}, _scored_here(ids)
        for one, other in every[start : start + _BATCH_SIZE]:
            both = tables[other], tables[one]
            if {one, other} <= by_hand and _result(both[0]) != _result(both[1]):
                continue
            kept, spare = sorted(both, key=lambda it: _worth(it, by_hand), reverse=True)
            remarks = {
                c: spare.cells[c] for c in _REMARKS if c in spare.cells and c not in kept.cells
            }
            found.append(Twins(Copy(kept.id, kept.version), Copy(spare.id, spare.version), remarks))
    return found


def _scored_here(ids: list[str]) -> set[str]:
    """Return the ids of the tables that have a score which did not come from a file."""
    own = Entry.table_id == Table.id, Entry.kind != Kind.TABLE, ~Entry.request.startswith("import ")
    return set(db.session.scalars(select(Table.id).where(Table.id.in_(ids), exists().where(*own))))


def _result(table: Table) -> object:
    return sorted((result.total or 0, result.won) for result in table.results)


def _worth(table: Table, by_hand: set[str]) -> tuple[bool, ...]:
    """Return a key by which the better of two copies sorts higher."""
    has_moves = any("/move/" in cell for cell in game_cells(table.cells))
    return (
        table.id in by_hand,
        not table.result_only,
        bool(table.code),
        has_moves,
        bool(table.evening_id),
    )


def pass_on_remarks(twins: Twins, host: Device) -> None:
    """Record on the kept copy what only the spare one had."""
    table = db.session.get_one(Table, twins.kept.id)
    changes = [
        Change(cell, None, value) for cell, value in twins.remarks.items() if cell != DELETED
    ]
    if changes:
        recording.write(table, host, new_id(), Kind.TABLE, lambda _: changes)
    if DELETED in twins.remarks:
        details.set_deleted(table, host, new_id(), deleted=True)


def keep_one(twins: Twins, host: Device) -> None:
    """Delete the spare copy within one group, where a host can bring it back."""
    pass_on_remarks(twins, host)
    details.set_deleted(db.session.get_one(Table, twins.spare.id), host, new_id(), deleted=True)
