"""Keeping names, places and notes as text in a spreadsheet, with an apostrophe in front.

Existing apostrophes are ignored when deciding, and one more is added, so that reading always
removes exactly what writing added.
"""

import re
import unicodedata

from companion.exchange.sheets.dates import names_a_month

# A spreadsheet that expects semicolons may start a cell after one, or on a new line.
_PIECE = re.compile(r"[^;\n]+")
_FORMULA_STARTS = ("=", "+", "-", "@", "\u2212")
_CONSTANTS = {"true", "false", "vrai", "faux", "#n/a"}
_IN_NUMBERS = {"e", "t", "a", "p", "am", "pm", "r", "h", "年", "月", "日", "時", "分"}


def escape_cell(text: str) -> str:
    """Add an apostrophe wherever a spreadsheet would read the text as a formula or a value."""
    return _PIECE.sub(lambda piece: "'" * _needs_escape(piece) + piece[0], text)


def unescape_cell(cell: str) -> str:
    """Remove the apostrophes that were added on export to keep a cell as text."""
    if "'" not in cell:
        return cell
    return _PIECE.sub(lambda piece: piece[0].removeprefix("'" * _needs_escape(piece)), cell)


def _needs_escape(piece: re.Match[str]) -> bool:
    """Return whether a spreadsheet could read this piece of a cell as something other than text."""
    text = unicodedata.normalize("NFKC", piece[0].lstrip("'")).casefold().strip()
    if text.lstrip('" ').startswith(_FORMULA_STARTS):
        return True
    return piece.start() == 0 and (text in _CONSTANTS or _like_a_number(text))


def _like_a_number(text: str) -> bool:
    """Return whether a spreadsheet would convert the text, like 007, 1/2, 1e5, 50% or May 5."""
    words = re.findall(r"[^\W\d]+", text)
    return any(map(str.isdigit, text)) and all(w in _IN_NUMBERS or names_a_month(w) for w in words)
