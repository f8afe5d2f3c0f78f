"""Changing who sits at a table of the latest sitting, before that table has begun."""

from companion.games import GAMES
from companion.games.evening.draw import SMALLEST_TABLE
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.db.models import Admission, Device, Evening, Kind, Table
from companion.store.db.session import db
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import DrawnTable, EveningState
from companion.store.ledger.entries import recording
from companion.store.ledger.tables.table_changes import TableChanges
from companion.store.tokens import new_id


def swap(evening: Evening, host: Device, request: str, one: str, other: str) -> None:
    """Swap two players' seats in the latest sitting. If one has no seat, they take the other's."""

    def do(state: EveningState) -> None:
        tables = {table.id: table for table in map(state.table_of, (one, other)) if table}
        if one == other or not tables or not {one, other} <= set(state.names):
            raise Refusal("swap_needs_two")
        for table in tables.values():
            swapped = [{one: other, other: one}.get(id, id) for id in table.player_ids]
            _reseat(state, table, host, swapped)

    change(evening, request, do)


def with_room(evening: Evening, state: EveningState) -> list[DrawnTable]:
    """Return the tables that could still take one more player, the smallest first."""
    most = GAMES[evening.game].players[-1]
    free = (table for table in state.latest if not table.has_begun and len(table.seats) < most)
    return sorted(free, key=lambda table: len(table.seats))


def seat_latecomer(evening: Evening, device: Device, player_id: str, table_id: str) -> None:
    """Add a seat for a player who is present but has none. If they have one, do nothing."""

    def do(state: EveningState) -> None:
        if player_id not in state.without_a_seat:
            return
        table = next((each for each in with_room(evening, state) if each.id == table_id), None)
        if not table:
            raise Refusal("no_room_at_that_table")
        db.session.merge(Admission(table_id=table.id, device_id=device.id))
        _reseat(state, table, device, [*table.player_ids, player_id])

    change(evening, None, do)


def unseat(state: EveningState, host: Device, player_id: str) -> None:
    """Remove the player's seat in the latest sitting, if they have one."""
    if not (table := state.table_of(player_id)):
        return
    if len(table.seats) <= SMALLEST_TABLE:
        raise Refusal("table_too_small", name=state.names[player_id], number=table.number)
    _reseat(state, table, host, [other for other in table.player_ids if other != player_id])


def _reseat(state: EveningState, drawn: DrawnTable, device: Device, player_ids: list[str]) -> None:
    """Seat these players at the table, in an entry that Undo ignores.

    Undo would otherwise take back half of a swap.
    """
    if drawn.has_begun:
        raise Refusal("play_has_begun")
    table = db.session.get_one(Table, drawn.id)
    wanted = TableChanges([state.names[id] for id in player_ids]).setup_after(table)
    changes = [Change(cell, table.setup[cell], now) for cell, now in wanted.items()]
    recording.write(table, device, new_id(), Kind.TABLE, lambda _: changes)
