"""A score as other apps keep it: whatever was typed, which may be a sum."""

import re
import unicodedata
from decimal import Decimal

from companion.exchange.typed import excerpt
from companion.games.refusal import Refusal
from companion.games.result import LARGEST_TOTAL

_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)"
_SUM = re.compile(rf"[+-]?{_NUMBER}(?:\s*[+-]\s*-?{_NUMBER})*(?:\s*\+)?")
_TERM = re.compile(rf"([-+\s]*)({_NUMBER})")
_LONGEST = 4000


def read_score(score: object) -> float | None:
    """Parse a score, which may be a sum such as "3+4.5". Return None if it is blank."""
    if score is None:
        return None
    typed = f"{Decimal(str(score)):f}" if isinstance(score, float) else str(score)
    text = unicodedata.normalize("NFKC", typed).replace("\u2212", "-").replace(",", ".").strip()
    if not text:
        return None
    if len(text) <= _LONGEST and _SUM.fullmatch(text):
        terms = _TERM.findall(text)
        total = sum(Decimal(number) * (-1) ** signs.count("-") for signs, number in terms)
        if abs(total) <= LARGEST_TOTAL:
            return int(total) if total == int(total) else float(total)
    raise Refusal("score_unreadable", value=excerpt(typed))


def write_score(total: float | None) -> str | None:
    return None if total is None else f"{Decimal(str(total)):f}"
