"""Cleaning, validating and comparing the names, places and notes that people type."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache

from pyuca.collator import Collator_10_0_0

from companion.games.refusal import Refusal

LONGEST_NAME = 40
LONGEST_PLACE = 100
LONGEST_REASON = 100
LONGEST_NOTE = 4000
_ALIKE = 0.6  # One letter in three may differ, as in "Eve" and "Eva".
_BLANK_LETTERS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Refusal("name_unprintable")
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise Refusal("name_length", most=LONGEST_NAME)
    return name


def clean_place(typed: str) -> str:
    place = " ".join(_printable(typed).split())
    if len(place) > LONGEST_PLACE:
        raise Refusal("place_length", most=LONGEST_PLACE)
    return place


def clean_reason(typed: str) -> str:
    reason = " ".join(_printable(typed).split())
    if not 0 < len(reason) <= LONGEST_REASON:
        raise Refusal("reason_length", most=LONGEST_REASON)
    return reason


def clean_note(typed: str) -> str:
    note = "\n".join(map(_printable, typed.splitlines())).strip()
    if len(note) > LONGEST_NOTE:
        raise Refusal("note_length", most=LONGEST_NOTE)
    return note


def _printable(typed: str) -> str:
    """Replace control characters and lone surrogates with spaces."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in typed)


def name_key(name: str) -> str:
    """Normalise a name for comparison, ignoring case, width, spacing and invisible characters.

    Accents still tell names apart.
    """
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    plain = unicodedata.normalize("NFKC", visible.translate(_BLANK_LETTERS))
    return " ".join(plain.casefold().split())


@lru_cache(maxsize=8192)
def dictionary_order(name: str) -> tuple[int, ...]:
    """Return the key that sorts names as a dictionary does, with Élodie before Zack."""
    return tuple(_collator().sort_key(name))


@cache
def _collator() -> Collator_10_0_0:
    return Collator_10_0_0()


def look_alike(one: str, other: str) -> bool:
    """Return whether one name could be a typo of the other, or its short form."""
    short, long = sorted((name_key(name)[:LONGEST_NAME] for name in (one, other)), key=len)
    return long.startswith(short) or SequenceMatcher(a=short, b=long).ratio() >= _ALIKE


def check_seating(typed: Sequence[str]) -> None:
    """Refuse if any of a table's names is invalid, or if two are the same."""
    names = [clean_name(name) for name in typed]
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal("same_name", name=name)
