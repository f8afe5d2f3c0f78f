"""What each game returns to `companion simulate` and `companion verify`."""

from collections.abc import Callable, Iterable
from typing import Any

from flask_babel import gettext as _

from companion.games import PLAYERS
from companion.games.game import Record
from companion.games.refusal import Refusal
from companion.messages.refusals import explain

Report = Callable[[int, Iterable[Record]], None]
"""A progress callback. It takes how many more rounds or games were played, and their records."""

Summary = tuple[dict[str, Any], str]
"""A simulation's results, as data for --json and as text for people."""


Verdict = tuple[dict[str, Any], str]
"""The judgement on one record, as data for --json and as text for people."""


def refused(reason: str, **place: int | None) -> Verdict:
    """Return the JSON and the text that report a game record as illegal, for this reason.

    `place` says where in the record the fault is.
    """
    reason = as_sentence(reason)
    return {"ok": False, **place, "reason": reason}, _("refused. %(reason)s", reason=reason)


def reason_for(refusal: Refusal) -> str:
    """Return a refusal's sentence, with the players called "seat 0", "seat 1" and so on."""
    seats = [_("seat %(number)s", number=seat) for seat in range(PLAYERS[-1])]
    return explain(refusal, seats)


def as_sentence(text: str) -> str:
    """Return the text with its first letter in upper case."""
    return text[0].upper() + text[1:]
