"""The sentence for each doubt about how a sheet was read."""

from flask_babel import gettext as _

from companion.exchange.reading import Doubt
from companion.messages import Wording
from companion.messages.formats import number

_DOUBTS: dict[str, Wording] = {
    "row_of_sums": lambda d: _("Row %(row)s holds the sums of the rows above it.", **d),
    "row_of_averages": lambda d: _("Row %(row)s holds the averages of the rows above it.", **d),
    "never_falls": lambda d: _("No player’s score ever falls, so these may be running totals."),
    "games_or_rounds": lambda d: _("Each row could be a whole game, or one round of a game."),
    "wins_by_far": lambda d: _(
        "“%(name)s” wins every game by far, so these numbers may not be a player’s scores.", **d
    ),
    "high_score": lambda d: _(
        "In row %(row)s, %(name)s has %(score)s points, which is far more than a game gives.",
        **d | {"score": number(d["score"])},
    ),
}


def explain_doubt(doubt: Doubt) -> str:
    return _DOUBTS[doubt.code](doubt.details)
