"""The host's page for adding and withdrawing penalties and bonuses."""

from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from companion.exchange.sheets.numbers import read_total
from companion.games.evening.standings import WIN
from companion.store.evenings import adjustments
from companion.store.evenings.access import Visit
from companion.web.http.forms import Form, choice_field, id_field
from companion.web.pad.forms import EntryForm
from companion.web.pages.evenings.rendering import host_visit, render, run

pages = Blueprint("adjusting", __name__, url_prefix="/evenings/<evening_id>/adjustments")


class AdjustmentForm(EntryForm):
    kind = choice_field(("bonus", "penalty"), default="bonus")
    amount, reason = StringField(default=""), StringField(default="")

    @property
    def score(self) -> float:
        """The change, where a win is worth 1. A minus sign makes it a penalty too."""
        amount = (read_total((self.amount.data or "").strip()) or 0) / WIN
        return -abs(amount) if self.kind.data == "penalty" else amount


class WithdrawalForm(Form):
    adjustment = id_field()


@pages.get("")
def show(evening_id: str) -> str:
    """Show the adjustments and the form for another. `?table=` offers that table's players."""
    return _render(host_visit(evening_id), form=AdjustmentForm.blank())


@pages.post("")
def add(evening_id: str) -> ResponseReturnValue:
    visit, form = host_visit(evening_id), AdjustmentForm.posted()
    player_ids, reason = request.form.getlist("player"), form.reason.data or ""
    return run(
        visit,
        lambda: adjustments.add(visit.evening, form.request_id, player_ids, form.score, reason),
        url_for(".show", evening_id=evening_id, _anchor="adjustments"),
        lambda visit, notice: _render(visit, form=form, notice=notice),
    )


@pages.post("/withdraw")
def withdraw(evening_id: str) -> ResponseReturnValue:
    visit, chosen = host_visit(evening_id), WithdrawalForm.posted().adjustment.data or ""
    back = url_for(".show", evening_id=evening_id, _anchor="adjustments")
    return run(visit, lambda: adjustments.withdraw(visit.evening, chosen), back)


def _render(visit: Visit, **context: Any) -> str:
    return render("adjust.html", visit, table_id=request.args.get("table"), **context)
