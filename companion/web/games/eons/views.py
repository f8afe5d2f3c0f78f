"""What the pad of Eons sends."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.eons import entries
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.db.models import Kind
from companion.store.ledger.sheet import Sheet, read_sheet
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
    """The pad, with a known card in the form."""
    visit = visit_of(table_id, rules="eons")
    visit.writer()
    if not (known := book_of(visit.table).card(request.args.get("name", ""))):
        raise Refusal("card_not_known")
    filled = card_fields(read_sheet(visit.table).state, known)
    return render_pad(visit, filled=filled, changing=known.card.name)


@pages.post("/moves")
def make_move(table_id: str) -> ResponseReturnValue:
    visit, form = visit_of(table_id, rules="eons"), PositionForm.posted()

    def plan(sheet: Sheet) -> list[Change]:
        changes = entries.enter_move(sheet.state, form.position.data or 0, move := posted_move())
        if move["do"] == "die" and "anyway" not in request.form:
            entries.check_death(sheet.state, move, book_of(visit.table).steps)
        return changes

    return enter(visit, form, Kind.MOVE, plan)


@pages.post("/together")
def move_together(table_id: str) -> ResponseReturnValue:
    """One seat's part of ACCOUNT or of collecting, or the proposals for all who are left."""
    visit, form = visit_of(table_id, rules="eons"), EntryForm.posted()

    def plan(sheet: Sheet) -> list[Change]:
        if proposals := list(rows("proposal-").values()):
            entries.check_still_proposed(sheet.state, proposals)
            if several_phones(visit.table):
                entries.check_nothing_to_choose(sheet.state, proposals)
            return entries.enter_together(sheet.state, sheet.shown, proposals, rest_only=True)
        entries.check_still_proposed(sheet.state, [picked("shown")])
        return entries.enter_together(sheet.state, sheet.shown, [posted_move()])

    return enter(visit, form, Kind.MOVE, plan)


@pages.post("/take-back")
def take_back(table_id: str) -> ResponseReturnValue:
    visit, form = visit_of(table_id, rules="eons"), TakeBackForm.posted()
    latest = (form.position.data or 0) - 1
    return enter(visit, form, Kind.MOVE, lambda s: entries.take_back(s.state, latest, form.move()))


@pages.post("/result")
def record_result(table_id: str) -> ResponseReturnValue:
    visit, form = visit_of(table_id, rules="eons"), EntryForm.posted()

    def plan(sheet: Sheet) -> list[Change]:
        now = None if "withdraw" in request.form else posted_result(sheet.state.seats)
        return entries.enter_result(sheet.state, picked("was"), now)

    return enter(visit, form, Kind.PAD, plan)
