"""Dates as people and spreadsheets write them.

dateutil knows no French or Japanese, and silently takes a missing day or year from today.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Final, NamedTuple

from babel.dates import get_day_names, get_month_names

from companion.exchange.contents import LocatedRefusal
from companion.exchange.sheets.numbers import unwrap_cell
from companion.exchange.typed import check_year, excerpt, normalise
from companion.games.refusal import Refusal

_WIDTHS: Final = ("wide", "abbreviated")
_FILLERS = {"st", "nd", "rd", "th", "er", "of", "the", "le", "at", "a", "t", "年"}

_TIME = re.compile(
    r"(?<!\d)(?P<hour>\d\d?)(?:(?::| ?h ?|時)(?P<minute>\d\d?)分?|h|時|(?= ?[ap]m))"
    r"(?::?(?P<second>\d\d)秒?(?:[.,]\d+)?)? ?(?:(?P<half>[ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:[+-]\d\d:?(?:\d\d)?)?$"
)
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)(?!\d)")
_REIWA = re.compile(r"^(?:令和|r)(\d\d?)")
_REIWA_ZERO = 2018
_LONGEST = 80


class When(NamedTuple):
    day: date
    time: time | None

    @property
    def moment(self) -> datetime:
        return datetime.combine(self.day, self.time or time())


def read_dates(rows: Mapping[str, int], day_first: bool | None, japanese: bool) -> dict[str, When]:
    """Parse all of a file's dates together, since one may show whether the day comes first.

    `rows` gives the first row in which each date's text appears, for use in refusals.
    """
    readings = {}
    for cell, row in rows.items():
        try:
            readings[cell] = _readings(cell, japanese)
        except Refusal as refusal:
            raise LocatedRefusal("in_row", refusal, row=row) from None

    telling = {order: cell for cell, ways in readings.items() if len(ways) == 1 for order in ways}
    if len(telling) > 1:
        first, second = sorted(telling.values(), key=rows.__getitem__)
        clash = Refusal("mixed_dates", value=second, other=first, other_row=rows[first])
        raise LocatedRefusal("in_row", clash, row=rows[second])
    if day_first is None:
        day_first = next(iter(telling), None)

    dates = {}
    for cell, ways in readings.items():
        if len(set(ways.values())) == 1:
            dates[cell] = next(iter(ways.values()))
        elif day_first is None:
            raise Refusal("ambiguous_dates", row=rows[cell], value=cell)
        else:
            dates[cell] = ways[day_first]
    return dates


@lru_cache(maxsize=1024)
def likely_day(cell: str) -> date | str:
    """Return the day that a cell probably means, or its text if it is no date.

    That is enough to compare two cells before it is known whether the file puts the day first.
    """
    with suppress(Refusal):
        return next(iter(_readings(cell, japanese=False).values())).day
    return cell


def read_time(cell: str) -> time | None:
    with suppress(ValueError):
        return _split_time(unwrap_cell(cell[:_LONGEST]).casefold())[1]
    return None


def _readings(cell: str, japanese: bool) -> dict[bool, When]:
    """Parse a date both day-first (key True) and month-first (False), keeping the valid ones."""
    ways = {}
    for day_first in (True, False) if len(cell) <= _LONGEST else ():
        with suppress(ValueError, OverflowError):
            ways[day_first] = _parse_date_time(unwrap_cell(cell).casefold(), day_first, japanese)
    if not ways:
        raise Refusal("unreadable_date", value=excerpt(cell))
    for when in ways.values():
        check_year(when.day, cell)
    return ways


def _parse_date_time(text: str, day_first: bool, japanese: bool) -> When:
    """Parse a date with an optional time, or a spreadsheet's serial number, or raise ValueError."""
    if serial := _SERIAL.fullmatch(text):
        day = _SERIAL_ZERO + timedelta(int(serial[1]))
        seconds = min(round(float((serial[2] or "0").replace(",", ".")) * 86_400), 86_399)
        clock: time | None = time(seconds // 3600, seconds // 60 % 60, seconds % 60)
    else:
        text, clock = _split_time(text)
        day = _parse_day(text, day_first, japanese)
    # Spreadsheets write a date that has no time as midnight.
    return When(day, None if clock == time() else clock)


def _split_time(text: str) -> tuple[str, time | None]:
    """Split a trailing time of day off the text, and return the rest and that time, if any."""
    if not (found := _TIME.search(text)):
        return text, None
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    return text[: found.start()], time(hour, minute, second)


def _parse_day(text: str, day_first: bool, japanese: bool) -> date:
    """Parse a date in English, French or Japanese, or raise ValueError."""
    text = _REIWA.sub(lambda era: str(_REIWA_ZERO + int(era[1])), text)
    numbers = re.findall(r"\d+", _COMPACT.sub(r"\1-\2-\3", text))
    words = [normalise(word) for word in re.findall(r".曜日|[^\W\d日]+", text)]
    months = [_months()[word] for word in words if word in _months()]
    if not all(word in _months() or word in _fillers() for word in words):
        raise ValueError(text)
    match numbers:
        case [first, second] if months:  # Use the last month, as “mar.” may be French for Tuesday.
            day, year = (second, first) if len(first) == 4 else (first, second)
            return date(_year(year), months[-1], int(day))
        case [first, second, third] if len(first) == 4 or "年" in words:
            return date(_year(first), int(second), int(third))
        case [first, second, third] if japanese and len(third) <= 2:
            return date(_year(first), int(second), int(third))
        case [first, second, year]:
            day, month = (first, second) if day_first else (second, first)
            return date(_year(year), int(month), int(day))
    raise ValueError(text)


def _year(digits: str) -> int:
    """Parse a year, taking two digits to mean one from 1969 to 2068."""
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if int(digits) < 69 else 1900)


def names_a_month(word: str) -> bool:
    return normalise(word) in _months()


# These are built on first use, or every server would hold three languages' calendars in memory.


@cache
def _months() -> dict[str, int]:
    """Return the number of each English and French month name, by its normalised spelling."""
    return {"sept": 9, "fev": 2} | {
        normalise(name): month
        for width in _WIDTHS
        for language in ("en", "fr")
        for month, name in get_month_names(width, locale=language).items()
    }


@cache
def _fillers() -> set[str]:
    """Return the normalised words to skip in a date, such as "the" and the days of the week."""
    return _FILLERS | {
        normalise(name)
        for width in _WIDTHS
        for language in ("en", "fr", "ja")
        for name in get_day_names(width, locale=language).values()
    }
