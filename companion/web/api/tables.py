"""The JSON API's routes that are the same in every game."""

from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.exchange.json_model import Text
from companion.games import DEFAULT_GAME
from companion.store.db.models import Kind, Table
from companion.store.groups.access import roles
from companion.store.ledger.entries import undoing
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables import starting
from companion.store.tokens import new_token
from companion.web.api.openapi import NO_TOKEN, TOKEN, Documented
from companion.web.api.requests import Body, RequestId, bearer, bearer_visit, body_as
from companion.web.api.states import State, state_of
from companion.web.api.states.table import Answer
from companion.web.http import limits
from companion.web.http.links import shared_link
from companion.web.http.stream import open_stream

routes = Blueprint("api", __name__, url_prefix="/api")


class NewTable(Body):
    game: Text | None = None
    """eternity (the default), eden or eons."""

    players: list[Text]
    options: dict[Any, Any] | None = None
    """Each game has its own."""

    guests: list[int] | None = None
    """The seats that are never ranked."""

    time_zone: Text | None = None
    """Such as Europe/Paris. The default is the server's."""

    request: RequestId | None = None
    """With a token, sending the same one again returns the same table."""


class Reversal(Body):
    request: RequestId
    """One that was accepted before answers 200 and writes nothing."""


class StartedTable(Answer):
    id: str
    token: str
    code: str | None
    join_url: str
    watch_url: str
    watch_token: str
    watch_code: str | None

    @classmethod
    def of(cls, table: Table, token: str) -> dict[str, Any]:
        return cls(
            id=table.id,
            token=token,
            code=table.code,
            join_url=shared_link("joining.join", table.join_token),
            watch_url=shared_link("tables.pad", table.watch_token),
            watch_token=table.watch_token,
            watch_code=table.watch_code,
        ).model_dump()


@routes.post("/tables")
@Documented(StartedTable, 201, body=NewTable, access=(TOKEN, NO_TOKEN))
def start_table() -> ResponseReturnValue:
    """Start a table in the token's group. Without a token, it founds a group."""
    if "Authorization" in request.headers:
        token = bearer()
        device = roles.require_starter(token)
    else:
        token, device = new_token(), None
    body = body_as(NewTable)
    game = DEFAULT_GAME if body.game is None else body.game
    setup = Setup(game, body.options or {}, body.time_zone or None, guests=body.guests or ())
    limits.take("new_tables", device.group_id if device else None)
    table = starting.start(setup, body.players, token, device, body.request)
    return StartedTable.of(table, token), 201


@routes.get("/tables/<table_id>")
@Documented(State)
def read_table(table_id: str) -> dict[str, Any]:
    """The table's state."""
    return state_of(bearer_visit(table_id).table)


@routes.get("/tables/<table_id>/stream")
@Documented("text/event-stream")
def stream(table_id: str) -> Response:
    """An event with the table's version: one at once, and then one for each entry."""
    visit = bearer_visit(table_id)
    return open_stream(visit.table, visit.credential)


@routes.post("/tables/<table_id>/undo")
@Documented(State, body=Reversal)
def undo(table_id: str) -> dict[str, Any]:
    """Undo this token's latest entry on the pad."""
    return _reverse(table_id, Kind.PAD)


@routes.post("/tables/<table_id>/redo")
@Documented(State, body=Reversal)
def redo(table_id: str) -> dict[str, Any]:
    """Put back what this token last undid."""
    return _reverse(table_id, Kind.UNDO)


def _reverse(table_id: str, kind: Kind) -> dict[str, Any]:
    visit = bearer_visit(table_id)
    undoing.reverse_latest(visit.table, visit.writer(), body_as(Reversal).request, kind)
    return state_of(visit.table)
