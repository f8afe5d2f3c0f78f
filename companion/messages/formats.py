"""Dates, numbers and lists in the reader's language."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent, get_decimal_symbol
from babel.units import format_unit

from companion.messages.catalogues import language

# A pad asks for the same few after every entry.
_date, _decimal, _list = (
    lru_cache(1024)(babel) for babel in (format_date, format_decimal, format_list)
)


def day(when: date | str, length: str = "long") -> str:
    """For a moment, the date on the wall in its own zone, whatever the server's zone."""
    if isinstance(when, str):
        when = date.fromisoformat(when)
    return _date(when, length, language())


def clock(moment: datetime) -> str:
    return format_time(moment.time(), "short", locale=language())


def duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("duration-hour", "duration-minute"), strict=True)
    return " ".join(format_unit(n, unit, "short", locale=language()) for n, unit in parts if n)


def number(value: float | None, pattern: str = "#,##0.###") -> str:
    return "–" if value is None else _decimal(value, pattern, language())


def decimal_comma() -> bool:
    return get_decimal_symbol(language()) == ","


def tenths(value: float) -> str:
    return number(value, "#,##0.0")


def percent(share: float) -> str:
    return format_percent(share, locale=language())


def listed(names: Iterable[str]) -> str:
    return _list(tuple(names), locale=language())
