"""Comparing, quoting and validating values that people typed, for every file reader."""

import unicodedata
from datetime import date
from functools import lru_cache

from companion.games.refusal import Refusal
from companion.store.dates import YEARS

_LONGEST_SHOWN = 40
_LONGEST_COMPARED = 200


def normalise(text: str) -> str:
    """Return the start of the text without case, accents, spaces or punctuation, for comparison.

    Text with no letter or digit, such as a lone sign, is kept as it is.
    """
    return _normalise(text[:_LONGEST_COMPARED])


@lru_cache(maxsize=4096)
def _normalise(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(str.isalnum, letters)) or text


def excerpt(text: str) -> str:
    """Return the text shortened and made printable, for quoting in a message."""
    start = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_SHOWN])
    return start if len(text) <= _LONGEST_SHOWN else f"{start}…"


def check_year(day: date, typed: str) -> None:
    if day.year not in YEARS:
        raise Refusal("year_range", value=excerpt(typed), first=YEARS[0], last=YEARS[-1])
