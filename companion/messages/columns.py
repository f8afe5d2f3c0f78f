"""The words for what a sheet's column can be taken for."""

from flask_babel import gettext as _

from companion.exchange.reading import SCORES, SKIP
from companion.exchange.sheets.rows import OPPONENT
from companion.messages.games.eternity import column_names


def role_names() -> dict[str, str]:
    """Return the name of each role in the reader's language, the commonest first."""
    return {
        SKIP: _("Leave out"),
        SCORES: _("Scores of one player"),
        "date": _("Date"),
        "match": _("Game number"),
        "round": _("Round"),
        "player": _("Player"),
        "points": _("Points"),
        **column_names(),
        "winner": _("Winner"),
        "rank": _("Rank"),
        OPPONENT: _("Opponent"),
        "game": _("Title of the game"),
        "time": _("Time"),
        "place": _("Place"),
        "note": _("Note"),
        "guest": _("Guest"),
        "ignored": _("Does not count"),
        "status": _("Status"),
        "anyway": _("Record anyway"),
    }
