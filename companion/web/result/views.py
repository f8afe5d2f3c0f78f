"""Correcting a bare result."""

import unicodedata

import wtforms
from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, FormField, HiddenField, StringField

from companion.games import shapes
from companion.games.game import Change, Value
from companion.games.refusal import Refusal
from companion.games.result import LARGEST_TOTAL, RESULT
from companion.store import ledger
from companion.store.errors import Conflict
from companion.store.models import Kind
from companion.web.explain import explain, status_of
from companion.web.forms import EntryForm
from companion.web.page import render_table, url_at, visit_of

pages = Blueprint("result", __name__)


class SeatRow(wtforms.Form):
    total = StringField(default="")
    won = BooleanField()

    @property
    def score(self) -> float | None:
        typed = unicodedata.normalize("NFKC", self.total.data or "").strip().replace(",", ".")
        try:
            score = float(typed) if typed else None
        except ValueError:
            raise Refusal("not_a_total", most=LARGEST_TOTAL) from None
        return int(score) if score is not None and score.is_integer() else score


class ResultForm(EntryForm):
    was = HiddenField(default="null")
    seats = FieldList(FormField(SeatRow))

    def result(self) -> Value:
        rows = [field.form for field in self.seats]
        winners = [seat for seat, row in enumerate(rows) if row.won.data]
        return {"totals": [row.score for row in rows], "winners": winners}


@pages.get("/tables/<table_id>/result")
def show(table_id: str) -> str:
    visit = visit_of(table_id, rules=RESULT)
    visit.writer()
    seats = [
        {"total": "" if result.total is None else result.total, "won": result.won}
        for result in visit.table.results
    ]
    return render_table("result/form.html", visit, form=ResultForm.blank(seats=seats))


@pages.post("/tables/<table_id>/result")
def correct(table_id: str) -> ResponseReturnValue:
    visit, form = visit_of(table_id, rules=RESULT), ResultForm.posted()
    device = visit.writer()
    try:
        change = Change(RESULT, shapes.from_json(form.was.data or ""), form.result())
        ledger.write(visit.table, device, form.request_id, Kind.PAD, lambda _: [change])
    except Refusal as refusal:
        said = Conflict("result_changed") if isinstance(refusal, Conflict) else refusal
        page = render_table("result/form.html", visit, form=form, notice=explain(said))
        return page, status_of(refusal)
    return redirect(url_at(visit, "tables.pad"), 303)
