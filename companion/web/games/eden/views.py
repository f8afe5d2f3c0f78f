"""Éden's routes: rolling, moving, taking back, and typing a result."""

import secrets
from collections.abc import Sequence

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.games.eden import entries
from companion.games.eden.board import FACES
from companion.games.eden.options import Colour
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.db.models import Kind
from companion.store.groups.access.visits import Visit
from companion.store.ledger.state.table_state import TableState, read_state
from companion.web.games.eden import words
from companion.web.games.eden.forms import FaceForm, MoveForm, ResultForm
from companion.web.http.errors import status_of
from companion.web.http.visits import visit_of
from companion.web.pad.entering import enter, explain_at
from companion.web.pad.forms import PositionForm, TakeBackForm
from companion.web.pad.rendering import render_game
from companion.web.pad.snapshot import read_table

pages = Blueprint("eden", __name__, url_prefix="/tables/<table_id>/eden")


@pages.app_template_global()
def colour_names() -> dict[str, str]:
    return {colour.value: words.colour_name(colour) for colour in Colour}


@pages.post("/moves")
def make_move(table_id: str) -> Response:
    """Record the face that a real die showed, or a whole move that the pad offered."""
    visit = visit_of(table_id, rules="eden")
    return _enter_move(visit) if "move" in request.form else _enter_face(visit)


def _enter_face(visit: Visit) -> Response:
    form = FaceForm.posted()
    position, face = form.position.data or 0, form.face.data or 0
    return enter(
        visit, form, Kind.MOVE, lambda s: entries.enter_roll(s.game_state, s.shown, position, face)
    )


def _enter_move(visit: Visit) -> Response:
    form = MoveForm.posted()
    position, move = form.position.data or 0, form.value()
    return enter(
        visit, form, Kind.MOVE, lambda state: entries.enter_move(state.game_state, position, move)
    )


@pages.post("/roll")
def roll(table_id: str) -> Response:
    """Roll the app's die for the player whose turn it is, and record the roll."""
    visit, form = visit_of(table_id, rules="eden"), PositionForm.posted()

    def plan(state: TableState) -> list[Change]:
        fresh = secrets.choice(FACES)
        return entries.roll_by_app(state.game_state, state.shown, form.position.data or 0, fresh)

    return enter(visit, form, Kind.MOVE, plan)


@pages.post("/take-back")
def take_back(table_id: str) -> Response:
    """Take back the latest move of a game of Éden."""
    visit, form = visit_of(table_id, rules="eden"), TakeBackForm.posted()
    position, move = (form.position.data or 0) - 1, form.move()
    return enter(
        visit, form, Kind.MOVE, lambda state: entries.take_back(state.game_state, position, move)
    )


@pages.get("/result")
def show_result(table_id: str) -> str:
    """Show the form for typing how many tokens each player has in Eden."""
    visit = visit_of(table_id, rules="eden")
    visit.writer()
    play = read_state(visit.table).game_state
    if play.race.winner is not None:
        raise Refusal("eden_over")
    return _render_result(visit, play.result or [None] * play.players)


@pages.post("/result")
def save_result(table_id: str) -> ResponseReturnValue:
    """Save or remove a typed result. If that is refused, show the form again with the reason."""
    visit, form = visit_of(table_id, rules="eden"), ResultForm.posted()
    visit.writer()
    counts = form.counts(len(visit.table.names))

    def plan(state: TableState) -> list[Change]:
        return entries.enter_result(
            state.game_state, form.seen(), None if form.remove.data else counts
        )

    try:
        return enter(visit, form, Kind.PAD, plan)
    except Refusal as refusal:
        return _render_result(visit, counts, explain_at(visit.table, refusal)), status_of(refusal)


def _render_result(visit: Visit, counts: Sequence[int | None], notice: str | None = None) -> str:
    return render_game("result", read_table(visit), counts=counts, notice=notice)
