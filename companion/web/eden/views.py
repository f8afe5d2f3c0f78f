"""Éden's routes: rolling, moving, taking back, and typing a result."""

import secrets
from collections.abc import Sequence

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.games.eden import entries
from companion.games.eden.board import FACES
from companion.games.eden.options import Colour
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store import ledger
from companion.store.access import Visit
from companion.store.models import Kind
from companion.store.sheet import Sheet, read_sheet
from companion.web.eden import words
from companion.web.eden.forms import MoveForm, ResultForm, RollForm
from companion.web.explain import explain, status_of
from companion.web.forms import EntryForm, TakeBackForm
from companion.web.page import render_table, url_at, visit_of

pages = Blueprint("eden", __name__, url_prefix="/tables/<table_id>/eden")


@pages.app_template_global()
def colour_names() -> dict[str, str]:
    return {colour.value: words.colour_name(colour) for colour in Colour}


@pages.post("/moves")
def make_move(table_id: str) -> Response:
    visit, form = visit_of(table_id, rules="eden"), MoveForm.posted()
    position, move = form.position.data or 0, form.value()
    return _write(visit, form, lambda sheet: entries.enter_move(sheet.state, position, move))


@pages.post("/roll")
def roll(table_id: str) -> Response:
    visit, form = visit_of(table_id, rules="eden"), RollForm.posted()
    position, number = form.position.data or 0, form.number.data or 0

    def plan(sheet: Sheet) -> list[Change]:
        fresh = secrets.choice(FACES)
        return entries.roll_by_app(sheet.state, sheet.shown, position, number, fresh)

    return _write(visit, form, plan)


@pages.post("/take-back")
def take_back(table_id: str) -> Response:
    visit, form = visit_of(table_id, rules="eden"), TakeBackForm.posted()
    position, move = (form.position.data or 0) - 1, form.move()
    return _write(visit, form, lambda sheet: entries.take_back(sheet.state, position, move))


@pages.get("/result")
def show_result(table_id: str) -> str:
    visit = visit_of(table_id, rules="eden")
    visit.writer()
    play = read_sheet(visit.table).state
    if play.race.winner is not None:
        raise Refusal("eden_over")
    return _render_result(visit, play.result or [None] * play.players)


@pages.post("/result")
def save_result(table_id: str) -> ResponseReturnValue:
    visit, form = visit_of(table_id, rules="eden"), ResultForm.posted()
    visit.writer()
    counts = form.counts(len(visit.table.names))

    def plan(sheet: Sheet) -> list[Change]:
        return entries.enter_result(sheet.state, form.seen(), None if form.remove.data else counts)

    try:
        return _write(visit, form, plan, Kind.PAD)
    except Refusal as refusal:
        return _render_result(visit, counts, explain(refusal, visit.table)), status_of(refusal)


def _write(visit: Visit, form: EntryForm, plan: ledger.Plan, kind: Kind = Kind.MOVE) -> Response:
    ledger.write(visit.table, visit.writer(), form.request_id, kind, plan)
    return redirect(url_at(visit, "tables.pad"), 303)


def _render_result(visit: Visit, counts: Sequence[int | None], notice: str | None = None) -> str:
    play = read_sheet(visit.table).state
    return render_table("eden/result.html", visit, play=play, counts=counts, notice=notice)
