"""The JSON API's routes that are the same in every game."""

from typing import Any

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue

from companion.games import FRONT_DOOR, shapes
from companion.games.refusal import Malformed
from companion.store import access, tables
from companion.store.access import Visit
from companion.store.errors import UnknownToken
from companion.store.models import Status, Table
from companion.store.sheet import read_sheet
from companion.store.tokens import new_token
from companion.web import limits
from companion.web.links import shared_link
from companion.web.screens import SCREENS
from companion.web.stream import open_stream

routes = Blueprint("api", __name__, url_prefix="/api")
_LONGEST_REQUEST = 128


@routes.post("/tables")
def start_table() -> ResponseReturnValue:
    if "Authorization" in request.headers:
        token = _bearer()
        device = access.member(token)
    else:
        token, device = new_token(), None
    body = json_body()
    setup = tables.Setup(
        game=shapes.text(optional(body, "game", FRONT_DOOR), "game"),
        names=[shapes.text(n, "players") for n in shapes.array(body.get("players"), "players")],
        options=shapes.mapping(optional(body, "options", {}), "options"),
        time_zone=shapes.text(optional(body, "time_zone", ""), "time_zone") or None,
    )
    limits.take("new_tables", device.group_id if device else None)
    table = tables.start(
        setup, token, device, None if body.get("request") is None else request_id(body)
    )
    return {
        "id": table.id,
        "token": token,
        "code": table.code,
        "join_url": shared_link("joining.join", table.join_token),
        "watch_url": shared_link("tables.pad", table.watch_token),
        "watch_token": table.watch_token,
    }, 201


@routes.get("/tables/<table_id>")
def read_table(table_id: str) -> dict[str, Any]:
    return state_of(bearer_visit(table_id).table)


@routes.get("/tables/<table_id>/stream")
def stream(table_id: str) -> Response:
    return open_stream(bearer_visit(table_id))


def state_of(table: Table) -> dict[str, Any]:
    sheet = read_sheet(table)
    return {
        "game": table.game,
        "version": table.version,
        "players": table.names,
        "options": table.options,
        **SCREENS[table.rules].as_json(sheet.state, table.names),
        "totals": sheet.standings.totals,
        "finished": sheet.standings.finished,
        "winners": sheet.standings.winners,
        "abandoned": table.status == Status.ABANDONED,
        "rematch": table.rematch_id,
        "date": table.played_on.isoformat(),
        "place": table.place,
        "note": table.note,
        "result_only": table.result_only,
    }


def bearer_visit(table_id: str, rules: str | None = None) -> Visit:
    visit = g.visit = access.bearer_visit(_bearer(), table_id)
    return visit.playing(rules)


def json_body() -> dict[str, Any]:
    return shapes.mapping(shapes.from_json(request.get_data()), "body")


def optional(body: dict[str, Any], field: str, default: object) -> object:
    """Null means the same as left out."""
    return default if body.get(field) is None else body[field]


def request_id(body: dict[str, Any]) -> str:
    text = shapes.text(body.get("request"), "request")
    if not 0 < len(text) <= _LONGEST_REQUEST:
        raise Malformed("request_length", most=_LONGEST_REQUEST)
    return text


def _bearer() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.isprintable():
        raise UnknownToken("unknown_token")
    return token.strip()
