"""Dates, numbers and lists in the reader's language."""

from collections.abc import Iterable
from datetime import date, datetime

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from flask_babel import format_date, format_time, get_locale


def day(when: date | str, length: str = "long") -> str:
    """For a moment, the date on the wall in its own zone, whatever the server's zone."""
    if isinstance(when, str):
        when = date.fromisoformat(when)
    return str(format_date(when.date() if isinstance(when, datetime) else when, length))


def clock(moment: datetime) -> str:
    return str(format_time(moment.time(), "short", rebase=False))


def number(value: float | None, pattern: str = "#,##0.###") -> str:
    return "–" if value is None else format_decimal(value, pattern, get_locale() or "en")


def tenths(value: float) -> str:
    return number(value, "#,##0.0")


def percent(share: float) -> str:
    return format_percent(share, locale=get_locale() or "en")


def listed(names: Iterable[str]) -> str:
    return format_list(list(names), locale=get_locale() or "en")
