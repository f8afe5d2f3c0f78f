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
from companion.store.evenings.evening_state import EveningState, read
from companion.store.evenings.evenings import erase_unplayed_tables, player_count_refusal
from companion.store.groups import devices, players
from companion.store.ledger.entries import recording
from companion.store.ledger.state.derived import Setup, new_table
from companion.store.ledger.tables.starting import free_codes
from companion.store.tokens import new_id


def draw_next(evening: Evening, request: str) -> bool:
    """Seat the players at new tables for the evening's next round of games (a sitting).

    Return False if this request was accepted before.
    """

    def sitting_in(state: EveningState) -> int:
        if tables := state.open_tables:
            sitting = tables[0].sitting
            numbers = [table.number for table in tables if table.sitting == sitting]
            raise Refusal("tables_still_open", sitting=sitting, numbers=numbers)
        if state.drawn == state.sittings:
            raise Refusal("no_sitting_left")
        return state.drawn + 1

    return _draw(evening, request, sitting_in, salt="")


def draw_again(evening: Evening, request: str, sitting: int) -> None:
    """Seat the players afresh for the evening's latest round of games (a sitting).

    Refuse if play has begun, or if `sitting`, which the host was looking at, is not the latest.
    """

    def sitting_in(state: EveningState) -> int:
        if not 0 < sitting == state.drawn:
            raise Conflict("not_the_latest_sitting")
        if state.play_has_begun:
            raise Refusal("play_has_begun")
        return state.drawn

    _draw(evening, request, sitting_in, salt=request)


def swap(evening: Evening, host: Device, request: str, one: str, other: str) -> None:
    """Swap two players' seats in the latest sitting. If one has no seat, they take the other's."""

    def do(state: EveningState) -> None:
        tables = {table.id: table for table in map(state.table_of, (one, other)) if table}
        if one == other or not tables or not {one, other} <= set(state.names):
            raise Refusal("swap_needs_two")
        if any(table.has_begun for table in tables.values()):
            raise Refusal("play_has_begun")
        for table in db.session.scalars(select(Table).where(Table.id.in_(tables))).all():
            names = [state.names[{one: other, other: one}.get(id, id)] for id in table.player_ids]
            _reseat(table, host, names)

    change(evening, request, do)


def _reseat(table: Table, host: Device, names: list[str]) -> None:
    """Seat these players at the table, in an entry that Undo ignores.

    Undo would otherwise take back half of a swap.
    """
    reseating = [Change(PLAYERS, table.names, names)]
    recording.write(table, host, new_id(), Kind.TABLE, lambda _: reseating)


def _draw(
    evening: Evening, request: str, sitting_in: Callable[[EveningState], int], salt: str
) -> bool:
    """Seat the players and create the tables for the round of games that `sitting_in` picks.

    Return False if the request was accepted before. The search for a seating runs before the lock
    is taken, and again under it only if the evening has changed.
    """
    seen, seating = read(evening), None
    with suppress(Refusal):  # `do` raises it again under the lock, unless the request is a repeat.
        seating = _seating(evening, seen, sitting_in(seen), salt)

    def do(state: EveningState) -> None:
        sitting = sitting_in(state)
        final = seating if seating and state == seen else _seating(evening, state, sitting, salt)
        if sitting == state.drawn:
            erase_unplayed_tables((Table.evening_id == evening.id) & (Table.sitting == sitting))
        _create_tables(evening, sitting, final)

    return change(evening, request, do)


def _seating(evening: Evening, state: EveningState, sitting: int, salt: str) -> draw.Seating:
    """Choose who sits at which table. The same seed, salt and players give the same draw."""
    if sitting == 1 and len(state.here) < draw.PLAYERS[0]:
        raise player_count_refusal()
    sizes = draw.table_sizes(len(state.here), GAMES[evening.game].players[-1])
    random = Random(f"{evening.seed} {sitting} {salt}")
    if evening.draw == draw.Draw.STANDINGS:
        ranks = {standing.player: standing.rank for standing in state.standings}
        return draw.by_standings(state.here, ranks, sizes, random)
    earlier = [table.player_ids for table in state.tables if table.sitting < sitting]
    return draw.mix(state.here, earlier, sizes, random)


def _create_tables(evening: Evening, sitting: int, seating: draw.Seating) -> None:
    """Create the tables for one round of an evening's games, and let their players' phones in."""
    setup = Setup(evening.game, evening.options, evening.time_zone)
    codes = free_codes(2 * len(seating))
    tables = [new_table(setup, player_ids, now()) for player_ids in seating]
    for number, table in enumerate(tables, 1):
        table.group_id, table.code, table.watch_code = evening.group_id, codes.pop(), codes.pop()
        table.evening_id, table.sitting, table.table_number = evening.id, sitting, number
    db.session.add_all(tables)
    evening.drawn = sitting
    devices.admit_seated([table.id for table in tables])
    players.unhide([player_id for table in seating for player_id in table])
