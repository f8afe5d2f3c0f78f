"""Starting a rematch, which extends the chain of games that a table's links lead along."""

from functools import partial

from sqlalchemy import select

from companion.games import GAMES
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import GUESTS, OPTIONS, ORDER, PLAYERS, REMATCH
from companion.store.db.models import Device, Kind, Status, Table
from companion.store.db.session import db, lock_group, lock_row, writing
from companion.store.errors import Conflict
from companion.store.groups import players
from companion.store.ledger.entries import recording
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.state.table_state import TableState
from companion.store.ledger.tables import starting
from companion.store.ledger.tables.table_changes import TableChanges


def start_next(
    table: Table, device: Device, request: str, wanted: TableChanges
) -> tuple[Table, bool]:
    """Start the table's rematch, with the same phones let in, unless it already has one.

    Return the rematch, and whether this call created it.
    """

    def plan(state: TableState) -> list[Change]:
        if table.rematch:
            _check_alike(table, table.rematch, wanted)
            return []
        check_rematch_allowed(table)
        return [Change(REMATCH, state.shown.get(REMATCH), _create(table, wanted).id)]

    with writing():
        lock_group(table.group_id)  # Or a renewal of the links could miss the new table.
        lock_row(table)
        before = table.rematch_id
        recording.write(table, device, request, Kind.TABLE, plan)
    db.session.expire(table, ["rematch"])
    return table.rematch or table, table.rematch_id != before


def check_rematch_allowed(table: Table) -> None:
    """Refuse if the table cannot have a rematch: it is open, deleted or only a result."""
    if table.status == Status.OPEN:
        raise Refusal("still_playing")
    if table.result_only or table.status == Status.DELETED:
        raise Refusal("no_rematch")


def predecessor(table: Table) -> Table | None:
    """Return the table that this one is the rematch of, if any."""
    return db.session.scalar(select(Table).filter_by(rematch_id=table.id))


def _create(table: Table, wanted: TableChanges) -> Table:
    cells = wanted.setup_of_next(table)
    setup = Setup(table.game, cells[OPTIONS], table.time_zone, False, cells[ORDER], cells[GUESTS])
    setup.check(cells[PLAYERS])
    player_ids = [player.id for player in players.find_or_add(table.group_id, cells[PLAYERS])]
    following = starting.create(table.group_id, setup, player_ids, starting.admitted(table))
    following.run_id = table.run_id or table.id
    return following


def _check_alike(table: Table, following: Table, wanted: TableChanges) -> None:
    """Raise Conflict if the existing rematch differs from the players or options asked for."""
    cells = wanted.setup_of_next(table)
    playing = [following.names[seat] for seat in following.order]
    same_players = wanted.players is None or cells[PLAYERS] in (following.names, playing)
    game = GAMES[table.game]
    same_options = partial(game.same_options, len(playing), game.without_pins(following.options))
    if not same_players or (wanted.options and not same_options(cells[OPTIONS])):
        raise Conflict("next_game_differs", players=playing)
