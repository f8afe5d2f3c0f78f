"""Between a moment and the clock on a table's wall."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo


def on_the_wall(moment: datetime, zone: str | None) -> datetime:
    """`zone` is an IANA name, or None for the server's."""
    return moment.astimezone(ZoneInfo(zone) if zone else None)


def wall_time(clock: datetime, zone: str | None) -> datetime:
    """The moment at which a clock in that zone said this."""
    return clock.replace(tzinfo=ZoneInfo(zone) if zone else None).astimezone(UTC)
