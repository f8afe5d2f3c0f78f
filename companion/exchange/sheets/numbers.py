"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from functools import lru_cache

from companion.exchange.typed import excerpt
from companion.games.refusal import Refusal
from companion.games.result import LARGEST_TOTAL

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d{0,20}|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_NUMBERED = re.compile(r"(?:[^\W\d]+\.? ?|#)?#?(\d{1,9})[^\W\d]*")
_SIGNS = str.maketrans({"\u2212": "-", "–": "-", "—": "-"})
_LONGEST = 40


def unwrap_cell(cell: str) -> str:
    """Return the cell in ordinary digits and signs, without a ' or ="..." that kept it as text."""
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def is_number(cell: str) -> bool:
    return len(cell) <= _LONGEST and bool(_NUMBER.fullmatch(unwrap_cell(cell).strip()))


def read_total(cell: str) -> float | None:
    """Parse a total, or return None if blank. Refuse "1,234", whose comma is ambiguous."""
    if _THOUSANDS.fullmatch(unwrap_cell(cell)):
        raise Refusal("ambiguous_number", value=cell)
    total = _number(cell)
    if total and abs(total) > LARGEST_TOTAL:
        raise Refusal("not_a_total", most=LARGEST_TOTAL)
    return int(total) if total is not None and total.is_integer() else total


@lru_cache(maxsize=1024)
def read_count(cell: str) -> int | None:
    """Parse a whole number, or return None if the cell is blank."""
    count = _number(cell)
    if count is not None and not count.is_integer():
        raise Refusal("not_whole", value=excerpt(cell))
    return None if count is None else int(count)


@lru_cache(maxsize=1024)
def read_round(cell: str) -> int | None:
    """Parse a round's number, such as “2”, “R2”, “Manche 2”, “2nd” or “第2ラウンド”."""
    numbered = _NUMBERED.fullmatch(unwrap_cell(cell))
    return int(numbered[1]) if numbered else read_count(cell)


def _number(cell: str) -> float | None:
    """Parse a number with a decimal point or comma. Return None for a blank cell or a dash."""
    text = unwrap_cell(cell)
    if text in ("", "-"):
        return None
    if len(text) > _LONGEST or not _NUMBER.fullmatch(text):
        raise Refusal("unreadable_number", value=excerpt(cell))
    return float(text.replace(",", "."))
