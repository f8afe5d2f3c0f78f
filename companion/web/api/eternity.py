"""Eternity's route in the JSON API."""

from typing import Annotated, Any

from flask import Blueprint
from pydantic import BeforeValidator, Field, field_validator

from companion.games.eternity.entries import Edit, enter_round
from companion.games.eternity.tally import Tally
from companion.games.game import Change
from companion.games.refusal import Malformed
from companion.store.db.models import Kind
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState
from companion.web.api.openapi import Documented
from companion.web.api.requests import Body, RequestId, bearer_visit, body_as
from companion.web.api.states import State, state_of

routes = Blueprint("eternity_api", __name__, url_prefix="/api")


class Counted(Body):
    """One player's tricks and trees in a round."""

    tricks: int
    trees: int

    @property
    def tally(self) -> Tally:
        return Tally(self.tricks, self.trees)


class Blank(Body):
    """An empty seat. The table's state shows one as two nulls, which you may send back as `was`."""

    tricks: None
    trees: None


_BLANK_AS_NONE = BeforeValidator(
    lambda was: None if was == dict.fromkeys(Blank.model_fields) else was,
    json_schema_input_type=Counted | Blank | None,
)


class SeatEntry(Counted):
    seat: int
    was: Annotated[Counted | None, _BLANK_AS_NONE] = None
    """The tricks and trees that you last saw in this seat. Leave it out if the seat was empty."""


class RoundEntry(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id answers 200 and writes nothing."""

    seats: list[SeatEntry] = Field(json_schema_extra={"minItems": 1})
    anyway: bool | None = None
    """True records the round even if its trees are impossible, and marks it as such."""

    last_trick: int | None = None
    """The seat that won the last trick. Send null to clear it, or leave it out to keep it."""

    @field_validator("seats")
    @classmethod
    def _each_once(cls, seats: list[SeatEntry]) -> list[SeatEntry]:
        """Raise Malformed unless there is at least one seat, and no seat is listed twice."""
        if not seats or len({row.seat for row in seats}) != len(seats):
            raise Malformed("seats_once")
        return seats


@routes.put("/tables/<table_id>/rounds/<int(signed=True):number>")
@Documented(State, body=RoundEntry)
def put_round(table_id: str, number: int) -> dict[str, Any]:
    """Record the tricks and trees of one or more seats in a round of Eternity."""
    visit = bearer_visit(table_id, "eternity")
    device, body = visit.writer(), body_as(RoundEntry)
    seats = {row.seat: Edit(row.was.tally if row.was else None, row.tally) for row in body.seats}

    def plan(state: TableState) -> list[Change]:
        pad, given = state.game_state, "last_trick" in body.model_fields_set
        last_trick = Edit(pad.round(number).last_trick, body.last_trick) if given else None
        return enter_round(pad, number, seats, last_trick, bool(body.anyway))

    recording.write(visit.table, device, body.request, Kind.PAD, plan)
    return state_of(visit.table)
