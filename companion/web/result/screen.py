"""A bare result on the shared pages and in the API's state."""

from flask_babel import gettext as _

from companion.games.game import Cell, Value
from companion.games.result import Outcome
from companion.web.formats import listed, number
from companion.web.screen import Names, Screen


def _in_words(_outcome: Outcome, _cell: Cell, value: Value, names: Names) -> str:
    def score(seat: int) -> str:
        details = {"name": names[seat], "score": number(value["totals"][seat])}
        if seat in value["winners"]:
            return _("%(name)s %(score)s (won)", **details)
        return _("%(name)s %(score)s", **details)

    return listed(map(score, range(len(names))))


SCREEN = Screen(
    template="result/pad.html",
    context=lambda _outcome: {},
    as_json=lambda _outcome, _names: {"rounds": []},
    cell_name=lambda _cell, _names: _("The result"),
    cell_value=_in_words,
    undo_label=lambda _cell: _("Undo my correction"),
    refusals={},
)
