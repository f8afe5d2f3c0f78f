"""Any refusal, as a sentence."""

from collections import ChainMap
from collections.abc import Sequence

from companion.exchange.contents import Located
from companion.games.refusal import Refusal
from companion.messages import Wording, files, history, storage, tables
from companion.messages.games import eden, eons, eternity

WORDINGS: ChainMap[str, Wording] = ChainMap(
    *(subject.REFUSALS for subject in (tables, storage, files, history, eternity, eden, eons))
)


def explain(refusal: Refusal, names: Sequence[str] = ()) -> str:
    """A refusal about a seat also gets that player's name as a detail."""
    details = dict(refusal.details)
    if isinstance(refusal, Located):
        details["cause"] = explain(refusal.cause, refusal.names)
    if "seat" in details:
        details["name"] = names[details["seat"]]
    return WORDINGS[refusal.code](details)
