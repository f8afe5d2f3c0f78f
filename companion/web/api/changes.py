"""The JSON API's routes for changing a table and for starting its next game."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.exchange.json_model import Text
from companion.store.cells import DAY, NOTE, PLACE, TIME
from companion.store.ledger.tables import changing, rematches
from companion.store.ledger.tables.table_changes import TableChanges
from companion.web.api.openapi import Documented
from companion.web.api.requests import Body, RequestId, bearer, bearer_visit, body_as
from companion.web.api.states import State, state_of
from companion.web.api.tables import StartedTable

routes = Blueprint("changes_api", __name__, url_prefix="/api")


class NextTable(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id answers 200 and writes nothing."""

    players: list[Text] | None = None
    """The players' names, in seat order."""

    guests: list[int] | None = None
    """The seats of the guests, who are never ranked."""

    options: dict[Any, Any] | None = None
    """The options to change. A null value removes that option."""


class TableChange(NextTable):
    order: list[int] | None = None
    """The seats in playing order."""

    ended: bool | None = None
    """True ends the game on what is scored so far, and false reopens it."""

    ignored: bool | None = None
    """True keeps the game out of the statistics."""

    date: Text | None = None
    time: Text | None = None
    place: Text | None = None
    note: Text | None = None


@routes.patch("/tables/<table_id>")
@Documented(State, body=TableChange)
def change_table(table_id: str) -> dict[str, Any]:
    """Change a table's players, options or details in one entry. Omitted fields are unchanged."""
    visit = bearer_visit(table_id)
    device, body = visit.writer(), body_as(TableChange)
    wanted = TableChanges(body.players, body.guests, body.order, body.options or {}, body.ended)
    details = {DAY: body.date, TIME: body.time, PLACE: body.place, NOTE: body.note}
    typed = {cell: text for cell, text in details.items() if text is not None}
    changing.change(visit.table, device, body.request, wanted, typed=typed, ignored=body.ignored)
    return state_of(visit.table)


@routes.post("/tables/<table_id>/next")
@Documented(StartedTable, 201, status_if_done_before=200, body=NextTable)
def start_next(table_id: str) -> ResponseReturnValue:
    """Start the next game, with the same players and options unless others are given."""
    visit = bearer_visit(table_id)
    device, body = visit.writer(), body_as(NextTable)
    wanted = TableChanges(body.players, body.guests, options=body.options or {})
    table, is_new = rematches.start_next(visit.table, device, body.request, wanted)
    return StartedTable.of(table, bearer()), 201 if is_new else 200
