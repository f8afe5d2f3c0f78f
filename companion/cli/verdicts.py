"""What a game gives back to companion simulate and companion verify."""

from collections.abc import Callable, Iterable
from typing import Any

from flask_babel import gettext as _

from companion.games import PLAYERS
from companion.games.game import Record
from companion.games.refusal import Refusal
from companion.messages.refusals import explain

Report = Callable[[int, Iterable[Record]], None]
"""Takes how many more were played, and their records."""

Summary = tuple[dict[str, Any], str]
"""For scripts, and for people."""


Verdict = tuple[dict[str, Any], str]
"""For scripts, and for people."""


def refused(reason: str, **place: int | None) -> Verdict:
    reason = as_sentence(reason)
    return {"ok": False, **place, "reason": reason}, _("refused. %(reason)s", reason=reason)


def reason_for(refusal: Refusal) -> str:
    seats = [_("seat %(number)s", number=seat) for seat in range(PLAYERS[-1])]
    return explain(refusal, seats)


def as_sentence(text: str) -> str:
    return text[0].upper() + text[1:]
