"""Any refusal, as a sentence."""

from collections import ChainMap
from collections.abc import Sequence

from flask_babel import gettext as _

from companion.exchange.contents import LocatedRefusal
from companion.games.refusal import Refusal
from companion.messages import Wording, evenings, files, groups, history, storage, tables
from companion.messages.formats import listed
from companion.messages.games import eden, eons, eternity

WORDINGS: ChainMap[str, Wording] = ChainMap(
    *(
        subject.REFUSALS
        for subject in (tables, groups, evenings, storage, files, history, eternity, eden, eons)
    )
)


def explain(refusal: Refusal, names: Sequence[str] = ()) -> str:
    """A refusal about a `seat` also gets its player's `name`; one about `seats`, their `names`."""
    details = dict(refusal.details)
    if isinstance(refusal, LocatedRefusal):
        details["cause"] = explain(refusal.cause, refusal.names)
    if "seat" in details:
        details["name"] = names[details["seat"]]
    if "seats" in details:
        details["names"] = listed(name_or_number(seat, names) for seat in details["seats"])
    return WORDINGS[refusal.code](details)


def name_or_number(seat: int, names: Sequence[str]) -> str:
    """For a seat that may be empty: options are read before anybody sits, and seats can go."""
    return names[seat] if seat < len(names) else _("Player %(number)s", number=seat + 1)
