"""Dates and lists in the reader's language."""

from collections.abc import Iterable
from datetime import datetime

from babel.lists import format_list
from flask_babel import format_date, format_time, get_locale


def day(moment: datetime) -> str:
    """The date on the wall where that moment's zone is, whatever the server's zone."""
    return str(format_date(moment.date(), "long"))


def clock(moment: datetime) -> str:
    return str(format_time(moment.time(), "short", rebase=False))


def listed(names: Iterable[str]) -> str:
    return format_list(list(names), locale=get_locale() or "en")
