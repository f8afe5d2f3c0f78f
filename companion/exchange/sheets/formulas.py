"""Keeping names, places and notes as text in a spreadsheet, with an apostrophe in front.

Apostrophes that are there already are looked past and one more is added, so that reading always
takes off exactly what writing put on.
"""

import re
import unicodedata

from companion.exchange.sheets.dates import names_a_month

# A spreadsheet that expects semicolons may start a cell after one, or on a new line.
_PIECE = re.compile(r"[^;\n]+")
_FORMULA_STARTS = ("=", "+", "-", "@", "\u2212")
_CONSTANTS = {"true", "false", "vrai", "faux", "#n/a"}
_IN_NUMBERS = {"e", "t", "a", "p", "am", "pm", "r", "h", "年", "月", "日", "時", "分"}


def guard(text: str) -> str:
    return _PIECE.sub(lambda piece: "'" * _at_risk(piece) + piece[0], text)


def unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    return _PIECE.sub(lambda piece: piece[0].removeprefix("'" * _at_risk(piece)), cell)


def _at_risk(piece: re.Match[str]) -> bool:
    text = unicodedata.normalize("NFKC", piece[0].lstrip("'")).casefold().strip()
    if text.lstrip('" ').startswith(_FORMULA_STARTS):
        return True
    return piece.start() == 0 and (text in _CONSTANTS or _like_a_number(text))


def _like_a_number(text: str) -> bool:
    """007, 1/2, 1e5, 50% and May 5 would all come back as something else."""
    words = re.findall(r"[^\W\d]+", text)
    return any(map(str.isdigit, text)) and all(w in _IN_NUMBERS or names_a_month(w) for w in words)
