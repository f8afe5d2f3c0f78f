"""Two copies of one game: choosing the one to keep, and passing on what was said of the other."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import exists, select, update

from companion.games.game import Cell, Change, Value
from companion.store.cells import DELETED, IGNORED, NOTE, PLACE, game_cells
from companion.store.db.models import Device, Entry, Kind, Table
from companion.store.db.session import db
from companion.store.ledger.entries import recording
from companion.store.ledger.history import listing
from companion.store.ledger.tables import details
from companion.store.names import LONGEST_NOTE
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

    stops_counting: bool
    """Whether one copy counts now, though the kept one will not."""


def choose(pairs: Mapping[str, str], same_player: Mapping[str, str]) -> list[Twins]:
    """Decide which to keep of each pair of table ids. If nothing decides it, keep the second.

    A pair is left out if the scores of both were entered here and differ, since both may be wanted.
    `same_player` maps the first tables' players to the second's, where their ids differ.
    """
    every, found = list(pairs.items()), []
    for start in range(0, len(every), _BATCH_SIZE):
        ids = [id for pair in every[start : start + _BATCH_SIZE] for id in pair]
        tables, by_hand = {table.id: table for table in listing.by_ids(ids)}, _scored_here(ids)
        for one, other in every[start : start + _BATCH_SIZE]:
            both = tables[other], tables[one]
            agree = _scores(both[0], {}) == _scores(both[1], same_player)
            if agree or not {one, other} <= by_hand:
                ranked = sorted(both, key=lambda it: _worth(it, by_hand, agree), reverse=True)
                found.append(_twins(*ranked))
    return found


def _twins(kept: Table, spare: Table) -> Twins:
    counts = {DELETED not in each.cells and IGNORED not in each.cells for each in (kept, spare)}
    copies = Copy(kept.id, kept.version), Copy(spare.id, spare.version)
    return Twins(*copies, _only_in(spare, kept), stops_counting=len(counts) > 1)


def _scored_here(ids: list[str]) -> set[str]:
    """Return the ids of the tables that have a score which did not come from a file."""
    own = Entry.table_id == Table.id, Entry.kind != Kind.TABLE, ~Entry.request.startswith("import ")
    return set(db.session.scalars(select(Table.id).where(Table.id.in_(ids), exists().where(*own))))


def _scores(table: Table, same_player: Mapping[str, str]) -> dict[str, tuple[float | None, bool]]:
    """Return each player's total and whether they won."""
    return {
        same_player.get(each.player_id, each.player_id): (each.total, each.won)
        for each in table.results
    }


def _only_in(spare: Table, kept: Table) -> dict[Cell, Value]:
    """Return the remarks to put on the kept copy. If both have a note, it gets them both."""
    remarks = {c: spare.cells[c] for c in _REMARKS if c in spare.cells and c not in kept.cells}
    if kept.note and spare.note not in kept.note:
        remarks[NOTE] = f"{kept.note}\n{spare.note}"[:LONGEST_NOTE].strip()
    return remarks


def _worth(table: Table, by_hand: set[str], results_agree: bool) -> tuple[bool, ...]:
    """Return a key by which the better of two copies sorts higher."""
    has_moves = any("/move/" in cell for cell in game_cells(table.cells))
    return (
        results_agree and not table.result_only,
        table.id in by_hand,
        not table.result_only,
        bool(table.code),
        has_moves,
        bool(table.evening_id),
    )


def detach_from_imports(twins: Sequence[Twins]) -> None:
    """Stop an import's undoing from removing a kept copy whose twin came from somewhere else."""
    for start in range(0, len(twins), _BATCH_SIZE):
        pairs = [(kept.id, spare.id) for kept, spare, *_ in twins[start : start + _BATCH_SIZE]]
        query = select(Table.id, Table.import_id).where(Table.id.in_(chain(*pairs)))
        origin = dict(db.session.execute(query).all())
        shared = [kept for kept, spare in pairs if origin[kept] != origin[spare]]
        db.session.execute(update(Table).where(Table.id.in_(shared)).values(import_id=None))


def pass_on_remarks(twins: Twins, host: Device) -> None:
    """Record on the kept copy what only the spare one had."""
    table = db.session.get_one(Table, twins.kept.id)
    changes = [
        Change(cell, table.cells.get(cell), value)
        for cell, value in twins.remarks.items()
        if cell != DELETED
    ]
    if changes:
        recording.write(table, host, new_id(), Kind.TABLE, lambda _: changes)
    if DELETED in twins.remarks:
        details.set_deleted(table, host, new_id(), deleted=True)


def keep_one(twins: Twins, host: Device) -> None:
    """Delete the spare copy within one group, where a host can bring it back."""
    detach_from_imports([twins])
    pass_on_remarks(twins, host)
    details.set_deleted(db.session.get_one(Table, twins.spare.id), host, new_id(), deleted=True)
