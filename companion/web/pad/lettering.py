"""Fitting text into a picture, which SVG cannot do by itself. Widths are estimates, in ems."""

import re
from unicodedata import east_asian_width

# What a line must not be broken within: a word, or one Japanese character, with its punctuation.
_UNBREAKABLE = re.compile(r"[「（]*(?:[^ \u3000-\u9fff\uff00-\uffef]+|.)[、。：）」ー]* *")  # noqa: RUF001


def truncate_to_width(text: str, ems: float) -> str:
    """Shorten text to about `ems` wide, with an ellipsis.

    U+FFFE and U+FFFF are dropped, because XML cannot hold them.
    """
    kept = ""
    for letter in text:
        ems -= _width(letter)
        if ems < 0:
            return f"{kept[:-1]}…"
        kept += "" if letter in "\ufffe\uffff" else letter
    return kept


def wrap_to_width(text: str, ems: float) -> list[str]:
    """Break text into lines that are at most about `ems` wide."""
    lines: list[str] = []
    for piece in _UNBREAKABLE.findall(text):
        if lines and sum(map(_width, lines[-1] + piece.rstrip())) <= ems:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [truncate_to_width(line.rstrip(), ems) for line in lines]


def initial(name: str) -> str:
    """Return the first letter or digit of a name in upper case, or else its first character."""
    return truncate_to_width(next(filter(str.isalnum, name), name[:1]), 2).title()[:1]


def _width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MW@":
        return 1
    return 0.75 if letter.isupper() or letter in "mw" else 0.55
