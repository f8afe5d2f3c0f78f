"""Dates, numbers and lists in the reader's language."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent, get_decimal_symbol
from babel.units import format_unit

from companion.messages.catalogues import language

# These are cached because a pad formats the same few values after every entry.
_date, _decimal, _list = (
    lru_cache(1024)(babel) for babel in (format_date, format_decimal, format_list)
)


def day(when: date | str, length: str = "long") -> str:
    """Format a date or ISO date string.

    A datetime is dated in its own zone, not the server's.
    """
    if isinstance(when, str):
        when = date.fromisoformat(when)
    return _date(when, length, language())


def clock(moment: datetime) -> str:
    """Format the time of day, such as "20:15"."""
    return format_time(moment.time(), "short", locale=language())


def duration(minutes: int) -> str:
    """Format a number of minutes as hours and minutes."""
    parts = zip(divmod(minutes, 60), ("duration-hour", "duration-minute"), strict=True)
    return " ".join(format_unit(n, unit, "short", locale=language()) for n, unit in parts if n)


def number(value: float | None, pattern: str = "#,##0.###") -> str:
    """Format a number in the reader's language, or return a dash for None."""
    return "–" if value is None else _decimal(value, pattern, language())


def decimal_comma() -> bool:
    """Return whether the reader's language writes decimals with a comma."""
    return get_decimal_symbol(language()) == ","


def tenths(value: float) -> str:
    """Format a number with one decimal place."""
    return number(value, "#,##0.0")


def percent(share: float) -> str:
    """Format a share from 0 to 1 as a percentage."""
    return format_percent(share, locale=language())


def listed(names: Iterable[str]) -> str:
    """Join the names as a list in the reader's language, such as "A, B, and C"."""
    return _list(tuple(names), locale=language())
