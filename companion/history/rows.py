"""An arrival as the rows that the store keeps for a table."""

from companion.history.arrivals import Arrival
from companion.history.roster import Roster
from companion.store import derived
from companion.store.ledger import with_changes
from companion.store.models import Status
from companion.store.staging import TableRows
from companion.store.tables import unused_code
from companion.store.tokens import new_id, new_uuid


def of(arrival: Arrival, player_ids: list[str], roster: Roster) -> TableRows:
    game, table_id = arrival.game, new_id()
    cells = with_changes({}, [change for entry in arrival.log for change in entry.changes])
    status = derived.status_of(cells, game.standings)
    table = {
        "id": table_id,
        "uuid": game.uuid or new_uuid(),
        "game": game.game,
        "result_only": game.result_only,
        "mode": derived.mode_of(game.game, game.options, game.result_only),
        "options": game.options,
        "started_at": arrival.started_at,
        "time_zone": arrival.time_zone,
        "code": unused_code() if status == Status.OPEN else None,
        "imported_as": arrival.imported_as,
        "version": len(arrival.log),
        "cells": cells,
        "status": status,
        "played_at": derived.when_played(arrival.started_at, arrival.time_zone, cells)[0],
        "played_on": game.day,
    }
    seats = [
        {"table_id": table_id, "number": number, "player_id": player_id}
        for number, player_id in enumerate(player_ids)
    ]
    entries = [
        {
            "table_id": table_id,
            "sequence": sequence,
            "request": f"import {table_id} {sequence}",
            "kind": entry.kind,
            "undoes": entry.undoes,
            "player_id": entry.player and roster.id_of(entry.player),
            "by_host": entry.by_host,
            "made_at": entry.made_at,
            "changes": [change._asdict() for change in entry.changes],
        }
        for sequence, entry in enumerate(arrival.log, 1)
    ]
    results = derived.results(table_id, player_ids, game.standings, game.scored_rounds)
    return TableRows(table, seats, entries, results if status == Status.FINISHED else [])
