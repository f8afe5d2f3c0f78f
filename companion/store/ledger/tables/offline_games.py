"""Starting the table for a game that a phone began offline."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from companion.store.dates import when_played
from companion.store.db.models import Device, Status, Table
from companion.store.db.session import db, writing
from companion.store.groups.access import roles
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables import rematches, starting
from companion.store.ledger.tables.table_changes import TableChanges

_SAME_REMATCH_WITHIN = timedelta(hours=1)


@dataclass(frozen=True)
class OfflineGame:
    request: str
    setup: Setup
    wanted: TableChanges
    started_at: datetime
    after: str | None
    """The id of the table that this game is a rematch of."""


def receive(game: OfflineGame, token: str, device: Device | None) -> Table:
    """Start the table for a game begun offline, only once however often it is sent.

    If it cannot be the rematch that it claims to be, it becomes a game of its own.
    """
    names, wanted = game.wanted.players or [], game.wanted
    setup = replace(game.setup, order=wanted.order, guests=wanted.guests or ())
    setup.check(names)
    with writing():
        if known := starting.started_by(token, device, game.request):
            return known
        before = device and _table_before(game, device)
        if before and before.rematch and _is_same_game(game, before.rematch):
            return before.rematch
        if device and before and not before.rematch:
            table, _ = rematches.start_next(before, device, game.request, wanted)
            table.request = game.request
        else:
            table = starting.start(setup, names, token, device, game.request)
        table.started_at, table.time_zone = game.started_at, setup.time_zone
        table.began_offline = True
        table.played_at, table.played_on = when_played(game.started_at, setup.time_zone, {})
    return table


def _table_before(game: OfflineGame, device: Device) -> Table | None:
    """Return the table that the game is a rematch of, if it is over and the device may write."""
    table = db.session.get(Table, game.after) if game.after else None
    if table and table.rules == game.setup.game and roles.may_write(device, table):
        return table if table.status in (Status.FINISHED, Status.ABANDONED) else None
    return None


def _is_same_game(game: OfflineGame, rematch: Table) -> bool:
    """Return whether an existing rematch is this same game, begun by another phone at the table."""
    soon = abs(rematch.started_at - game.started_at) < _SAME_REMATCH_WITHIN
    return soon and rematch.names == game.wanted.players
