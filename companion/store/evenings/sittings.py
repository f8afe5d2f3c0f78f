"""Drawing a sitting's tables, drawing them again, and swapping two seats."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from sqlalchemy import select

from companion.games import GAMES
from companion.games.evening import draw
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import PLAYERS
from companion.store.dates import now
from companion.store.db.models import Device, Evening, Kind, Table
from companion.store.db.session import db
from companion.store.errors import Conflict
from companion.store.evenings.changing import change
from companion.store.evenings.evenings import clear_away, count_refusal
from companion.store.evenings.room import Room, read
from companion.store.groups import devices, players
from companion.store.ledger import entries
from companion.store.ledger.derived import Setup, new_table
from companion.store.ledger.tables import free_codes
from companion.store.tokens import new_id


def draw_next(evening: Evening, request: str) -> bool:
    """False if that request was accepted before."""

    def sitting_in(room: Room) -> int:
        if tables := room.open_tables:
            sitting = tables[0].sitting
            numbers = [table.number for table in tables if table.sitting == sitting]
            raise Refusal("tables_still_open", sitting=sitting, numbers=numbers)
        if room.drawn == room.sittings:
            raise Refusal("no_sitting_left")
        return room.drawn + 1

    return _draw(evening, request, sitting_in, salt="")


def draw_again(evening: Evening, request: str, sitting: int) -> None:
    """`sitting` is the one that the host was looking at."""

    def sitting_in(room: Room) -> int:
        if not 0 < sitting == room.drawn:
            raise Conflict("not_the_latest_sitting")
        if room.play_has_begun:
            raise Refusal("play_has_begun")
        return room.drawn

    _draw(evening, request, sitting_in, salt=request)


def swap(evening: Evening, host: Device, request: str, one: str, other: str) -> None:
    """If one of the two has no seat, they take the other's."""

    def do(room: Room) -> None:
        tables = {table.id: table for table in map(room.table_of, (one, other)) if table}
        if one == other or not tables or not {one, other} <= set(room.names):
            raise Refusal("swap_needs_two")
        if any(table.has_begun for table in tables.values()):
            raise Refusal("play_has_begun")
        for table in db.session.scalars(select(Table).where(Table.id.in_(tables))).all():
            names = [room.names[{one: other, other: one}.get(id, id)] for id in table.player_ids]
            _reseat(table, host, names)

    change(evening, request, do)


def _reseat(table: Table, host: Device, names: list[str]) -> None:
    """Not for Undo, which would take back half of a swap."""
    reseating = [Change(PLAYERS, table.names, names)]
    entries.write(table, host, new_id(), Kind.TABLE, lambda _: reseating)


def _draw(evening: Evening, request: str, sitting_in: Callable[[Room], int], salt: str) -> bool:
    """The search runs before the lock is taken, and under it only if the room has changed."""
    seen, seating = read(evening), None
    with suppress(Refusal):  # It is refused under the lock, unless the request is a repeat.
        seating = _seating(evening, seen, sitting_in(seen), salt)

    def do(room: Room) -> None:
        sitting = sitting_in(room)
        final = seating if seating and room == seen else _seating(evening, room, sitting, salt)
        if sitting == room.drawn:
            clear_away((Table.evening_id == evening.id) & (Table.sitting == sitting))
        _lay(evening, sitting, final)

    return change(evening, request, do)


def _seating(evening: Evening, room: Room, sitting: int, salt: str) -> draw.Seating:
    """The same seed and names give the same draw."""
    if sitting == 1 and len(room.here) < draw.PLAYERS[0]:
        raise count_refusal()
    sizes = draw.table_sizes(len(room.here), GAMES[evening.game].players[-1])
    random = Random(f"{evening.seed} {sitting} {salt}")
    if evening.draw == draw.Draw.STANDINGS:
        ranks = {standing.player: standing.rank for standing in room.standings}
        return draw.by_standings(room.here, ranks, sizes, random)
    earlier = [table.player_ids for table in room.tables if table.sitting < sitting]
    return draw.mix(room.here, earlier, sizes, random)


def _lay(evening: Evening, sitting: int, seating: draw.Seating) -> None:
    setup = Setup(evening.game, evening.options, evening.time_zone)
    codes = free_codes(2 * len(seating))
    tables = [new_table(setup, player_ids, now()) for player_ids in seating]
    for number, table in enumerate(tables, 1):
        table.group_id, table.code, table.watch_code = evening.group_id, codes.pop(), codes.pop()
        table.evening_id, table.sitting, table.table_number = evening.id, sitting, number
    db.session.add_all(tables)
    evening.drawn = sitting
    devices.admit_seated([table.id for table in tables])
    players.welcome_back([player_id for table in seating for player_id in table])
