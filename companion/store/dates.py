"""Dates, times and time zones, and working out when a game was played."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from tzlocal import get_localzone_name

from companion.games.game import Cell, Value
from companion.games.refusal import Refusal
from companion.store.cells import DAY, TIME

YEARS = range(1900, 2201)


class Period(NamedTuple):
    """A range of days that includes both ends. Either end can be None, for no limit."""

    since: date | None = None
    until: date | None = None


def now() -> datetime:
    return datetime.now(UTC)


def to_local_time(moment: datetime, zone: str | None) -> datetime:
    """Convert a moment to local time in `zone`, an IANA name or None for the server's zone."""
    return moment.astimezone(_zone(zone))


def from_local_time(clock: datetime, zone: str | None) -> datetime:
    """Return the UTC moment at which a clock in `zone` showed the given local time."""
    return clock.replace(tzinfo=_zone(zone)).astimezone(UTC)


def _zone(name: str | None) -> ZoneInfo | None:
    if not name and sys.platform == "win32":  # Windows' local time cannot go back before 1970.
        name = get_localzone_name()
    return ZoneInfo(name) if name else None


def moment_or_now(text: str) -> datetime:
    """Parse a timestamp from a phone, or return now if it is invalid or in the future.

    A game is not refused just because the phone's clock is wrong.
    """
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and moment.year in YEARS:
            return min(moment.astimezone(UTC), now())
    return now()


def read_day(text: str) -> date:
    """Parse an ISO date. Refuse one that is invalid or outside YEARS."""
    try:
        if (day := date.fromisoformat(text)).year in YEARS:
            return day
    except ValueError:
        pass
    raise Refusal("not_a_day", first=str(YEARS[0]), last=str(YEARS[-1]))


def read_period(since: str, until: str) -> Period:
    period = Period(*(read_day(day) if day else None for day in (since, until)))
    if period.since and period.until and period.since > period.until:
        raise Refusal("ends_before_it_begins")
    return period


def read_time(text: str) -> time:
    """Parse an ISO time of day, dropping its seconds. Refuse one that is invalid."""
    try:
        return time.fromisoformat(text).replace(second=0, microsecond=0, tzinfo=None)
    except ValueError:
        raise Refusal("not_a_time") from None


def today(zone: str | None) -> date:
    return to_local_time(now(), zone).date()


def when_played(
    started_at: datetime, zone: str | None, cells: Mapping[Cell, Value]
) -> tuple[datetime, date]:
    """Return the moment and the local day of a game, after any corrections in its cells.

    Correcting only the date keeps the time of day, so an evening's games stay in order.
    """
    clock = to_local_time(started_at, zone)
    if DAY not in cells and TIME not in cells:
        return started_at, clock.date()
    day = read_day(cells[DAY]) if DAY in cells else clock.date()
    hour = read_time(cells[TIME]) if TIME in cells else clock.time()
    return from_local_time(datetime.combine(day, hour), zone), day


def zone_if_known(name: str | None) -> str | None:
    """Return the time zone's name if we know it, else None.

    The browser sends its zone without asking the player, so an unknown one is no reason to refuse.
    """
    return name if name in time_zones() else None


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())
