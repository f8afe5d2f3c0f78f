"""A table's state in the API. table.py has the common fields, and each game has a module."""

from typing import Any

from pydantic import RootModel

from companion.games import GAMES
from companion.games.result import RESULT
from companion.store.cells import TIME
from companion.store.db.models import Status, Table
from companion.store.ledger.state.table_state import read_state
from companion.store.ledger.tables import details
from companion.web.api.states.eden import EdenState
from companion.web.api.states.eons import EonsState
from companion.web.api.states.eternity import EternityState
from companion.web.api.states.table import CommonState, ResultState

STATES: dict[str, type[CommonState]] = {
    "eternity": EternityState,
    "eden": EdenState,
    "eons": EonsState,
    RESULT: ResultState,
}


class State(RootModel[EternityState | EdenState | EonsState | ResultState]):
    pass


def state_of(table: Table) -> dict[str, Any]:
    """Return the table's state as the API's JSON."""
    state, model = read_state(table), STATES[table.rules]
    shared: dict[str, Any] = {
        "game": table.game,
        "version": table.version,
        "players": table.names,
        "order": table.order,
        "guests": table.guests,
        "options": GAMES[table.game].without_pins(table.options),
        "totals": state.standings.totals,
        "finished": state.standings.finished,
        "winners": state.standings.winners,
        "ended": state.standings.cut_short,
        "abandoned": table.status == Status.ABANDONED,
        "ignored": table.ignored,
        "rematch": table.rematch_id,
        "date": table.played_on,
        "time": details.current(table)[TIME],
        "minutes": table.minutes,
        "evening": table.evening_id,
        "place": table.place,
        "note": table.note,
        "result_only": table.result_only,
    }
    return model(**shared | model.own_fields(state.game_state, table.names)).model_dump(mode="json")
