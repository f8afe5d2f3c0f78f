"""The pages that ask for confirmation before a game is ended early or abandoned."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.games import RULES
from companion.store.db.models import Status
from companion.store.evenings import offline_tables
from companion.web.http.visits import visit_of
from companion.web.pad.entering import back_to_pad
from companion.web.pad.rendering import render_table
from companion.web.pad.snapshot import read_table

pages = Blueprint("ending", __name__, url_prefix="/tables/<table_id>")


@pages.get("/end")
def ask_to_end(table_id: str) -> ResponseReturnValue:
    visit = visit_of(table_id)
    visit.writer()
    table = read_table(visit)
    if not table.may_end:
        return back_to_pad(visit)
    rules, state = RULES[table.rules], table.state.game_state
    return render_table(
        "pad/end.html",
        table,
        final_standings=rules.standings(rules.cut_short(state)),
        what_counts=table.screen.what_counts(state, table.names),
    )


@pages.get("/abandon")
def ask_to_abandon(table_id: str) -> ResponseReturnValue:
    visit = visit_of(table_id)
    device, table = visit.writer(), visit.table
    if table.status != Status.OPEN:
        return back_to_pad(visit)
    return render_table(
        "pad/abandon.html",
        read_table(visit),
        hosts=device.host,
        is_connected=table.id in offline_tables.connected(table.evening_id or ""),
    )
