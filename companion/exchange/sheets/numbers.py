"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from functools import lru_cache

from companion.exchange.typed import shown
from companion.games.refusal import Refusal
from companion.games.result import LARGEST_TOTAL

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d{0,20}|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_NUMBERED = re.compile(r"(?:[^\W\d]+\.? ?|#)?#?(\d{1,9})[^\W\d]*")
_SIGNS = str.maketrans({"\u2212": "-", "–": "-", "—": "-"})
_LONGEST = 40


def bare(cell: str) -> str:
    """In ordinary digits, and without what makes a spreadsheet keep it as text."""
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def is_number(cell: str) -> bool:
    return len(cell) <= _LONGEST and bool(_NUMBER.fullmatch(bare(cell).strip()))


def read_total(cell: str) -> float | None:
    if _THOUSANDS.fullmatch(bare(cell)):
        raise Refusal("ambiguous_number", value=cell)
    total = _number(cell)
    if total and abs(total) > LARGEST_TOTAL:
        raise Refusal("not_a_total", most=LARGEST_TOTAL)
    return int(total) if total is not None and total.is_integer() else total


@lru_cache(maxsize=1024)
def read_count(cell: str) -> int | None:
    count = _number(cell)
    if count is not None and not count.is_integer():
        raise Refusal("not_whole", value=shown(cell))
    return None if count is None else int(count)


@lru_cache(maxsize=1024)
def read_round(cell: str) -> int | None:
    """Also “R2”, “Manche 2”, “2nd” and “第2ラウンド”."""
    numbered = _NUMBERED.fullmatch(bare(cell))
    return int(numbered[1]) if numbered else read_count(cell)


def _number(cell: str) -> float | None:
    text = bare(cell)
    if text in ("", "-"):
        return None
    if len(text) > _LONGEST or not _NUMBER.fullmatch(text):
        raise Refusal("unreadable_number", value=shown(cell))
    return float(text.replace(",", "."))
