"""Dates, numbers and lists in the reader's language."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from babel import Locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent, get_decimal_symbol
from flask_babel import get_locale

# A pad asks for the same few after every entry.
_date, _decimal, _list = (
    lru_cache(1024)(babel) for babel in (format_date, format_decimal, format_list)
)


def day(when: date | str, length: str = "long") -> str:
    """For a moment, the date on the wall in its own zone, whatever the server's zone."""
    if isinstance(when, str):
        when = date.fromisoformat(when)
    return _date(when, length, _locale())


def clock(moment: datetime) -> str:
    return format_time(moment.time(), "short", locale=_locale())


def number(value: float | None, pattern: str = "#,##0.###") -> str:
    return "–" if value is None else _decimal(value, pattern, _locale())


def decimal_comma() -> bool:
    return get_decimal_symbol(_locale()) == ","


def tenths(value: float) -> str:
    return number(value, "#,##0.0")


def percent(share: float) -> str:
    return format_percent(share, locale=_locale())


def listed(names: Iterable[str]) -> str:
    return _list(tuple(names), locale=_locale())


def _locale() -> Locale | str:
    """A command has no reader to ask."""
    return get_locale() or "en"
