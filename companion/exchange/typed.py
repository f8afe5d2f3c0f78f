"""Comparing, quoting and checking typed values. The BG Stats reader does the same."""

import unicodedata
from datetime import date
from functools import lru_cache

from companion.games.refusal import Refusal
from companion.store.dates import YEARS

_LONGEST_SHOWN = 40
_LONGEST_COMPARED = 200


def plain(text: str) -> str:
    """Its start without case, accents, spaces or punctuation. A lone sign stays itself."""
    return _plain(text[:_LONGEST_COMPARED])


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(str.isalnum, letters)) or text


def shown(text: str) -> str:
    """Fit for a message."""
    start = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_SHOWN])
    return start if len(text) <= _LONGEST_SHOWN else f"{start}…"


def check_year(day: date, typed: str) -> None:
    if day.year not in YEARS:
        raise Refusal("year_range", value=shown(typed), first=YEARS[0], last=YEARS[-1])
