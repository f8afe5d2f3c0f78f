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
    """The game to play: eternity (the default), eden or eons."""

    players: list[Text]
    options: dict[Any, Any] | None = None
    """The game's options. Each game has different ones."""

    guests: list[int] | None = None
    """The seats of the guests, who are never ranked."""

    time_zone: Text | None = None
    """A name such as Europe/Paris. The default is the server's time zone."""

    request: RequestId | None = None
    """Your own id for this request. Repeating it with the same token returns the same table."""


class Reversal(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id answers 200 and writes nothing."""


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
        """Return the JSON that describes a newly started table, with its codes and links."""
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
    """Start a table in the token's group, or in a new group if no token is sent."""
    if "Authorization" in request.headers:
        token = bearer()
        device = roles.require_starter(token)
    else:
        token, device = new_token(), None
    body = body_as(NewTable)
    game = DEFAULT_GAME if body.game is None else body.game
    setup = Setup(game, body.options or {}, body.time_zone or None, guests=body.guests or ())
    limits.check_and_count("new_tables", device.group_id if device else None)
    table = starting.start(setup, body.players, token, device, body.request)
    return StartedTable.of(table, token), 201


@routes.get("/tables/<table_id>")
@Documented(State)
def read_table(table_id: str) -> dict[str, Any]:
    """Return the table's state."""
    return state_of(bearer_visit(table_id).table)


@routes.get("/tables/<table_id>/stream")
@Documented("text/event-stream")
def stream(table_id: str) -> Response:
    """Stream the table's version as server-sent events: one at once, then one for each entry."""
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
    """Redo the entry that this token last undid."""
    return _reverse(table_id, Kind.UNDO)


def _reverse(table_id: str, kind: Kind) -> dict[str, Any]:
    """Reverse the token's latest entry of this kind, and return the table's new state."""
    visit = bearer_visit(table_id)
    undoing.reverse_latest(visit.table, visit.writer(), body_as(Reversal).request, kind)
    return state_of(visit.table)
