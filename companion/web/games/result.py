"""The screen and the correction form for a game of which only the result is known."""

import unicodedata

import wtforms
from flask import Blueprint
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import BooleanField, FieldList, FormField, HiddenField, StringField

from companion.games import shapes
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal
from companion.games.result import LARGEST_TOTAL, RESULT, Outcome
from companion.messages.formats import listed, number
from companion.messages.refusals import explain
from companion.store.db.models import Kind
from companion.store.errors import Conflict
from companion.web.http.errors import status_of
from companion.web.http.visits import visit_of
from companion.web.pad.entering import enter
from companion.web.pad.forms import EntryForm
from companion.web.pad.rendering import render_game
from companion.web.pad.screen import Names, Screen
from companion.web.pad.snapshot import read_table

pages = Blueprint("result", __name__)


class SeatRow(wtforms.Form):
    total = StringField(default="")
    won = BooleanField()

    @property
    def score(self) -> float | None:
        """The typed total as a number, or None if it is blank. A decimal comma is accepted."""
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
        """Return the typed totals and the ticked winners, as the value of the result cell."""
        rows = [field.form for field in self.seats]
        winners = [seat for seat, row in enumerate(rows) if row.won.data]
        return {"totals": [row.score for row in rows], "winners": winners}


@pages.get("/tables/<table_id>/result")
def show(table_id: str) -> str:
    """Show the form for correcting the result of a game that has only a result."""
    visit = visit_of(table_id, rules=RESULT)
    visit.writer()
    seats = [
        {"total": "" if result.total is None else result.total, "won": result.won}
        for result in visit.table.results
    ]
    return render_game("form", read_table(visit), form=ResultForm.blank(seats=seats))


@pages.post("/tables/<table_id>/result")
def correct(table_id: str) -> ResponseReturnValue:
    """Save a corrected result. If that is refused, show the form again with the reason."""
    visit, form = visit_of(table_id, rules=RESULT), ResultForm.posted()
    visit.writer()
    try:
        change = Change(RESULT, shapes.from_json(form.was.data or ""), form.result())
        return enter(visit, form, Kind.PAD, lambda _: [change])
    except Refusal as refusal:
        said = Conflict("result_changed") if isinstance(refusal, Conflict) else refusal
        page = render_game("form", read_table(visit), form=form, notice=explain(said))
        return page, status_of(refusal)


def _in_words(_outcome: Outcome, _cell: Cell, value: Value, names: Names) -> str:
    """Describe a result for the log: each player's total, and who won."""

    def score(seat: int) -> str:
        details = {"name": names[seat], "score": number(value["totals"][seat])}
        if seat in value["winners"]:
            return _("%(name)s %(score)s (won)", **details)
        return _("%(name)s %(score)s", **details)

    return listed(map(score, range(len(names))))


SCREEN = Screen(
    templates="games/result",
    cell_name=lambda _cell, _names: _("The result"),
    cell_value=_in_words,
    undo_label=lambda *_entry: _("Undo my correction"),
)
