"""Turning any refusal into a sentence."""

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
    """Return the sentence for a refusal, in the reader's language.

    `names` are the players by seat. They let the wording use `name` if the refusal's details have a
    `seat`, and `names` if they have `seats`.
    """
    details = dict(refusal.details)
    if isinstance(refusal, LocatedRefusal):
        details["cause"] = explain(refusal.cause, refusal.names)
    if "seat" in details:
        details["name"] = names[details["seat"]]
    if "seats" in details:
        details["names"] = listed(name_or_number(seat, names) for seat in details["seats"])
    return WORDINGS[refusal.code](details)


def name_or_number(seat: int, names: Sequence[str]) -> str:
    """Return the name of the seat's player, or "Player N" if the seat is empty.

    A seat can be empty because options are read before anybody sits, and seats can be removed.
    """
    return names[seat] if seat < len(names) else _("Player %(number)s", number=seat + 1)
