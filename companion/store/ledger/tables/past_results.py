"""Adding a game that was played on paper."""

from collections.abc import Sequence
from datetime import date

from companion.games.game import Change, Value
from companion.games.result import RESULT
from companion.store.cells import DAY
from companion.store.db.models import Device, Kind, Table
from companion.store.db.session import writing
from companion.store.ledger.entries import recording
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables import starting
from companion.store.names import check_seating


def add(
    setup: Setup,
    names: Sequence[str],
    result: Value,
    day: date,
    token: str,
    device: Device,
    request: str,
) -> Table:
    """Add a finished game from its result alone, once for each request."""
    check_seating(names)
    with writing():
        table = starting.start(setup, names, token, device, request)
        if table.version == 0:
            dated, scored = Change(DAY, None, day.isoformat()), Change(RESULT, None, result)
            recording.write(table, device, "date", Kind.TABLE, lambda _: [dated])
            recording.write(table, device, "result", Kind.PAD, lambda _: [scored])
    return table
