"""A game's details, as opposed to its play: date, time, place, note, ignoring and deletion."""

from collections.abc import Callable, Mapping
from datetime import date

from companion.games.game import Cell, Change
from companion.store.cells import DAY, DELETED, IGNORED, NOTE, PLACE, REMATCH, TIME
from companion.store.dates import read_day, read_time
from companion.store.db.models import Device, Kind, Table
from companion.store.db.session import lock_group, writing
from companion.store.errors import Conflict
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState
from companion.store.ledger.tables import rematches
from companion.store.names import clean_note, clean_place

CLEANERS: dict[Cell, Callable[[str], str]] = {
    DAY: lambda text: read_day(text).isoformat(),
    TIME: lambda text: text and f"{read_time(text):%H:%M}",
    PLACE: clean_place,
    NOTE: clean_note,
}


def current(table: Table) -> dict[Cell, str]:
    """Return the game's day, time, place and note as text, by the key that each is stored under."""
    when = {DAY: table.played_on.isoformat(), TIME: f"{table.local(table.played_at):%H:%M}"}
    return when | {PLACE: table.place, NOTE: table.note}


def changes(table: Table, seen: Mapping[Cell, str], typed: Mapping[Cell, str]) -> list[Change]:
    """Return the changes to a game's day, time, place and note that the user has edited.

    Raise Conflict if somebody else has changed one of them since it was `seen`. The other details
    are left alone, so two people can each add their part.
    """
    found = []
    for cell, stored in current(table).items():
        was, now = CLEANERS[cell](seen[cell]), CLEANERS[cell](typed[cell])
        if now in (was, stored):
            continue
        if was != stored:
            raise Conflict("details_changed", theirs=stored)
        found.append(Change(cell, table.cells.get(cell), now or None))
    return found


def describe(
    table: Table, device: Device, request: str, seen: Mapping[Cell, str], typed: Mapping[Cell, str]
) -> None:
    """Record the day, time, place and note that were typed, where they differ from those seen."""
    recording.write(table, device, request, Kind.TABLE, lambda _: changes(table, seen, typed))


def every_day_of(table: Table) -> set[date]:
    """Return every date that the game has had: the day it began, and each later correction."""
    given = (now for entry in table.entries for cell, _, now in entry.changes if cell == DAY)
    return {table.local(table.started_at).date(), *map(read_day, filter(None, given))}


def set_ignored(table: Table, device: Device, request: str, ignored: bool) -> None:
    def plan(state: TableState) -> list[Change]:
        return [Change(IGNORED, state.shown.get(IGNORED), ignored or None)]

    recording.write(table, device, request, Kind.TABLE, plan)


def set_deleted(table: Table, host: Device, request: str, deleted: bool) -> None:
    """Delete a game, or bring it back.

    Deleting takes it out of its rematch chain, and bringing it back does not put it in again.
    """

    def plan(state: TableState) -> list[Change]:
        changes = [Change(DELETED, state.shown.get(DELETED), deleted or None)]
        if not deleted:
            return changes
        if before := rematches.predecessor(table):
            skip = Change(REMATCH, before.cells.get(REMATCH), table.rematch_id)
            recording.write(before, host, request, Kind.TABLE, lambda _: [skip])
        return [*changes, Change(REMATCH, state.shown.get(REMATCH), None)]

    with writing():
        lock_group(table.group_id)
        recording.write(table, host, request, Kind.TABLE, plan)
