"""Eternity's route in the JSON API."""

from typing import Any

from flask import Blueprint

from companion.games import shapes
from companion.games.eternity.entries import Edit, enter_round
from companion.games.eternity.tally import Tally
from companion.games.game import Change
from companion.games.refusal import Malformed
from companion.store import ledger
from companion.store.models import Kind
from companion.store.sheet import Sheet
from companion.web.api import bearer_visit, json_body, optional, request_id, state_of

routes = Blueprint("eternity_api", __name__, url_prefix="/api")


@routes.put("/tables/<table_id>/rounds/<int(signed=True):number>")
def put_round(table_id: str, number: int) -> dict[str, Any]:
    visit = bearer_visit(table_id, "eternity")
    device, body = visit.writer(), json_body()
    request, seats = request_id(body), _read_seats(body.get("seats"))
    anyway = shapes.flag(optional(body, "anyway", False), "anyway")
    if (winner := body.get("last_trick")) is not None:
        shapes.whole_number(winner, "last_trick")

    def plan(sheet: Sheet) -> list[Change]:
        pad = sheet.state
        last_trick = Edit(pad.round(number).last_trick, winner) if "last_trick" in body else None
        return enter_round(pad, number, seats, last_trick, anyway)

    ledger.write(visit.table, device, request, Kind.PAD, plan)
    return state_of(visit.table)


def _read_seats(value: object) -> dict[int, Edit[Tally, Tally]]:
    rows = [shapes.mapping(row, "seats") for row in shapes.array(value, "seats")]
    seats = {
        shapes.whole_number(row.get("seat"), "seat"): Edit(_read_was(row), _read_tally(row))
        for row in rows
    }
    if not rows or len(seats) != len(rows):
        raise Malformed("seats_once")
    return seats


def _read_was(row: dict[str, Any]) -> Tally | None:
    """The state shows an empty seat as two nulls, so a client may echo those."""
    if row.get("was") in (None, {"tricks": None, "trees": None}):
        return None
    return _read_tally(shapes.mapping(row["was"], "was"))


def _read_tally(row: dict[str, Any]) -> Tally:
    return Tally(*(shapes.whole_number(row.get(field), field) for field in Tally._fields))
