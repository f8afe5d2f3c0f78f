"""Drawing a sitting's tables, and drawing them again."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from companion.games import GAMES
from companion.games.evening import draw
from companion.games.refusal import Refusal
from companion.store.dates import now
from companion.store.db.models import Evening, ReplacedTable, Table
from companion.store.db.session import db
from companion.store.errors import Conflict
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import EveningState, read
from companion.store.evenings.evenings import erase_unplayed_tables, player_count_refusal
from companion.store.groups import devices, players
from companion.store.ledger.state.derived import Setup, new_table
from companion.store.ledger.tables.starting import free_codes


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
            db.session.add_all(
                ReplacedTable(
                    id=t.id,
                    evening_id=evening.id,
                    sitting=sitting,
                    player_ids=t.player_ids,
                    names=[state.names[id] for id in t.player_ids],
                )
                for t in state.latest
            )
            erase_unplayed_tables((Table.evening_id == evening.id) & (Table.sitting == sitting))
        _create_tables(evening, sitting, final)

    return change(evening, request, do)


def _seating(evening: Evening, state: EveningState, sitting: int, salt: str) -> draw.Seating:
    """Choose who sits at which table. The same seed, salt and players give the same draw."""
    if sitting == 1 and len(state.here) < draw.PLAYERS[0]:
        raise player_count_refusal()
    sizes = draw.table_sizes(len(state.here), GAMES[evening.game].players[-1])
    random = Random(f"{evening.seed} {sitting} {salt}")
    earlier = [table.player_ids for table in state.tables if table.sitting < sitting]
    fixed = {id: number for id, number in state.fixed.items() if state.listed[id].present}
    if evening.draw == draw.Draw.STANDINGS:
        ranks = {standing.player: standing.rank for standing in state.standings}
        seating = draw.by_standings(state.here, ranks, sizes, random, fixed)
    else:
        seating = draw.mix(state.here, earlier, sizes, random, fixed)
    return draw.with_first_seats_spread(seating, earlier, random)


def _create_tables(evening: Evening, sitting: int, seating: draw.Seating) -> None:
    """Create the tables for one round of an evening's games, and let their players' phones in."""
    setup = Setup(evening.game, evening.options, evening.time_zone)
    codes = free_codes(2 * len(seating))
    tables = [new_table(setup, player_ids, now()) for player_ids in seating]
    for number, table in enumerate(tables, 1):
        table.group_id, table.code, table.watch_code = evening.group_id, codes.pop(), codes.pop()
        table.evening_id, table.sitting, table.table_number = evening.id, sitting, number
    db.session.add_all(tables)
    evening.drawn, evening.drawn_at = sitting, now()
    devices.admit_seated([table.id for table in tables])
    players.unhide([player_id for table in seating for player_id in table])
