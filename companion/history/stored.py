"""Stored tables as past games."""

from datetime import datetime

from companion.history.past import Guest, PastGame
from companion.store.cells import ABANDONED, played
from companion.store.models import Table


def past_game(table: Table) -> PastGame:
    return PastGame(
        game=table.game,
        seats=tuple(Guest(seat.player.name, seat.player.uuid) for seat in table.seats),
        options=table.options,
        cells=played(table.cells),
        day=table.played_on,
        # Without a zone of its own, the server's may have changed since. The day stays.
        moment=datetime.combine(table.played_on, table.local(table.played_at).timetz()),
        result_only=table.result_only,
        abandoned=ABANDONED in table.cells,
        place=table.place,
        note=table.note,
        uuid=table.uuid,
    )
