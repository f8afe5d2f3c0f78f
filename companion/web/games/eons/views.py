"""The routes that the pad of Eons uses."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.eons import entries
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.db.models import Kind
from companion.store.ledger.state.table_state import TableState, read_state
from companion.web.games.eons.move_forms import (
    card_fields,
    picked,
    posted_move,
    posted_result,
    rows,
)
from companion.web.games.eons.screen import book_of, several_phones
from companion.web.http.visits import visit_of
from companion.web.pad.entering import enter
from companion.web.pad.forms import EntryForm, PositionForm, TakeBackForm
from companion.web.pad.rendering import render_pad

pages = Blueprint("eons", __name__, url_prefix="/tables/<table_id>/eons")


@pages.get("/card")
def change_card(table_id: str) -> str:
    """Show the pad with a known card filled into the card form, so that it can be changed."""
    visit = visit_of(table_id, rules="eons")
    visit.writer()
    if not (known := book_of(visit.table).card(request.args.get("name", ""))):
        raise Refusal("card_not_known")
    filled = card_fields(read_state(visit.table).game_state, known)
    return render_pad(visit, filled=filled, changing=known.card.name)


@pages.post("/moves")
def make_move(table_id: str) -> ResponseReturnValue:
    """Record a move of Eons. A star that could still fuse dies only if `anyway` is posted."""
    visit, form = visit_of(table_id, rules="eons"), PositionForm.posted()

    def plan(state: TableState) -> list[Change]:
        changes = entries.enter_move(
            state.game_state, form.position.data or 0, move := posted_move()
        )
        if move["do"] == "die" and "anyway" not in request.form:
            entries.check_death(state.game_state, move, book_of(visit.table).steps)
        return changes

    return enter(visit, form, Kind.MOVE, plan)


@pages.post("/together")
def move_together(table_id: str) -> ResponseReturnValue:
    """Record a move in a phase that all play at once, which is scoring or collecting cubes.

    The form holds either one player's move, or the suggested moves of all who are still to play.
    """
    visit, form = visit_of(table_id, rules="eons"), EntryForm.posted()

    def plan(state: TableState) -> list[Change]:
        if proposals := list(rows("proposal-").values()):
            entries.check_still_proposed(state.game_state, proposals)
            if several_phones(visit.table):
                entries.check_nothing_to_choose(state.game_state, proposals)
            return entries.enter_together(state.game_state, state.shown, proposals, rest_only=True)
        entries.check_still_proposed(state.game_state, [picked("shown")])
        return entries.enter_together(state.game_state, state.shown, [posted_move()])

    return enter(visit, form, Kind.MOVE, plan)


@pages.post("/take-back")
def take_back(table_id: str) -> ResponseReturnValue:
    """Take back the latest move of a game of Eons."""
    visit, form = visit_of(table_id, rules="eons"), TakeBackForm.posted()
    latest = (form.position.data or 0) - 1
    return enter(
        visit, form, Kind.MOVE, lambda s: entries.take_back(s.game_state, latest, form.move())
    )


@pages.post("/result")
def record_result(table_id: str) -> ResponseReturnValue:
    """Save or withdraw the typed result of a game of Eons."""
    visit, form = visit_of(table_id, rules="eons"), EntryForm.posted()

    def plan(state: TableState) -> list[Change]:
        now = None if "withdraw" in request.form else posted_result(state.game_state.seats)
        return entries.enter_result(state.game_state, picked("was"), now)

    return enter(visit, form, Kind.PAD, plan)
