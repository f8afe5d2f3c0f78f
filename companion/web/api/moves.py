"""The JSON API's route for moves. A move has the same form here as in the ledger."""

import secrets
from collections.abc import Callable
from typing import Any, Self

from flask import Blueprint
from pydantic import model_validator

from companion.games import shapes
from companion.games.eden import cells as eden_cells
from companion.games.eden import entries as eden
from companion.games.eden.board import FACES
from companion.games.eons import cells as eons_cells
from companion.games.eons import entries as eons
from companion.games.eons.moves import read_move
from companion.games.eternity import entries as eternity
from companion.games.game import Change
from companion.games.refusal import Malformed, Refusal
from companion.store.db.models import Kind, Table
from companion.store.errors import Conflict
from companion.store.ledger.entries import recording
from companion.store.ledger.state.table_state import TableState
from companion.web.api.openapi import Documented
from companion.web.api.requests import Body, RequestId, bearer_visit, body_as
from companion.web.api.states import State, state_of
from companion.web.games.eons.screen import book_of

routes = Blueprint("moves_api", __name__, url_prefix="/api")


class Move(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id answers 200 and writes nothing."""

    move: dict[Any, Any] | None = None
    """The move to make. Its fields depend on the game."""

    take_back: bool | None = None
    """True takes back the latest move instead."""

    position: int | None = None
    """The number that you expect the next move to have, from 1. A wrong number answers 409."""

    round: int | None = None
    """In Eternity, the round of the move. The default is the round in play."""

    anyway: bool | None = None
    """In Eons, true lets a star die that could still fuse."""

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        """Raise Malformed unless exactly one of `move` and `take_back` is given."""
        if (self.move is None) != bool(self.take_back):
            raise Malformed("bad_field", field="move")
        return self

    def position_after(self, made: int) -> int:
        """Return the number of the next move, given how many have been made.

        Refuse if the client expected another number, or wants to take back a move when there is
        none.
        """
        if self.position not in (None, made + 1):
            raise Conflict("moved_on", next=made + 1)
        if self.take_back and not made:
            raise Refusal("no_moves")
        return made + 1


@routes.post("/tables/<table_id>/moves")
@Documented(State, body=Move)
def make_move(table_id: str) -> dict[str, Any]:
    """Make the next move in a game that is followed move by move, or take back the latest."""
    visit = bearer_visit(table_id)
    table, device, body = visit.table, visit.writer(), body_as(Move)
    if not (plan := _PLANS.get(table.rules)):
        raise Refusal("other_game")
    recording.write(table, device, body.request, Kind.MOVE, lambda state: plan(table, state, body))
    return state_of(table)


def _plan_eternity(_table: Table, state: TableState, body: Move) -> list[Change]:
    """Return the changes that make or take back the requested move in Eternity."""
    pad = state.game_state
    in_play = pad.open_round.number if pad.open_round else pad.last_round + 1
    number = in_play if body.round is None else body.round
    if refusal := pad.why_not_write(number):
        raise refusal
    moves = pad.round(number).tracking.moves
    position = body.position_after(len(moves))
    if body.take_back:
        return eternity.take_back_move(number, position - 1, moves[-1])
    return eternity.enter_move(pad, number, position, body.move)


def _plan_eden(_table: Table, state: TableState, body: Move) -> list[Change]:
    """Return the changes that make or take back the requested move in Éden."""
    play = state.game_state
    position = body.position_after(play.moves)
    match body.move:
        case None:
            return eden.take_back(play, play.moves, state.shown[eden_cells.move_cell(play.moves)])
        case {"do": "roll", **rest} if not rest:
            return eden.roll_by_app(play, state.shown, position, secrets.choice(FACES))
        case {"do": "roll", "face": face, **rest} if not rest:
            return eden.enter_roll(play, state.shown, position, shapes.whole_number(face, "face"))
    return eden.enter_move(play, position, body.move)


def _plan_eons(table: Table, state: TableState, body: Move) -> list[Change]:
    """Return the changes that make or take back the requested move in Eons."""
    universe = state.game_state
    position = body.position_after(made := universe.moves)
    if body.take_back:
        return eons.take_back(universe, made, state.shown[eons_cells.move_cell(made)])
    move = read_move(body.move, len(universe.players))
    if "cycle" in move.details:
        return eons.enter_together(universe, state.shown, [body.move])
    changes = eons.enter_move(universe, position, body.move)
    if move.do == "die" and not body.anyway:
        eons.check_death(universe, body.move, book_of(table).steps)
    return changes


_PLANS: dict[str, Callable[[Table, TableState, Move], list[Change]]] = {
    "eternity": _plan_eternity,
    "eden": _plan_eden,
    "eons": _plan_eons,
}
