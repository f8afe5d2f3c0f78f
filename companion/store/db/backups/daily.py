"""The server's automatic daily backups, which are the only backups that it ever deletes."""

import re
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from sqlalchemy import URL, func, inspect, select, text

from companion.store.dates import now
from companion.store.db import disk_space
from companion.store.db.backups import copies, locations
from companion.store.db.engines import maintenance_connection, sqlite_file
from companion.store.db.models import Group, Summary, group_is_published

KEPT = 14
_INTERVAL = timedelta(days=1)
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z)-daily-([0-9a-f]{12})\.sqlite")


class _Daily(NamedTuple):
    made_at: datetime
    fingerprint: str
    path: Path


def is_due(url: URL, folder: Path) -> bool:
    """Return whether the database has groups and no daily backup from the last 24 hours.

    This is quick, because it does not check whether anything has changed.
    """
    if any(now() - daily.made_at < _INTERVAL for daily in _dailies(folder)):
        return False
    with maintenance_connection(url) as connection:
        return connection.scalar(select(Group.id).where(group_is_published()).limit(1)) is not None


def back_up(url: URL, folder: Path) -> None:
    """Make a daily backup if one is due and the data has changed, then delete the oldest ones."""
    with FileLock(folder / "daily.lock"):  # Servers on PostgreSQL may share a folder.
        if not is_due(url, folder):
            return
        # The fingerprint is taken before the copy, so an entry between the two causes an extra
        # backup instead of a missed one.
        earlier, fingerprint = _dailies(folder), _fingerprint(url)
        if earlier and earlier[0].fingerprint == fingerprint and copies.is_intact(earlier[0].path):
            return
        path = locations.new_path(folder, f"daily-{fingerprint}")
        disk_space.check(path.parent, _size(url))
        copies.back_up(url, path)
        for daily in earlier[KEPT - 1 :]:
            daily.path.unlink()


def exempt_from_rotation(folder: Path) -> None:
    """Rename the daily backups so that they are never deleted.

    Otherwise a fresh database's backups would push out all that is left of a lost one.
    """
    for daily in _dailies(folder):
        name = f"{daily.made_at:{locations.TIMESTAMP_FORMAT}}-before-fresh-start.sqlite"
        daily.path.rename(daily.path.with_name(name))


def _dailies(folder: Path) -> list[_Daily]:
    """Return the daily backups, latest first.

    One dated in the future means that a clock is wrong, so it is left out.
    """
    found = [
        _Daily(
            datetime.strptime(name[1], locations.TIMESTAMP_FORMAT).replace(tzinfo=UTC),
            name[2],
            path,
        )
        for path in locations.backups_folder(folder).glob("*")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted((daily for daily in found if daily.made_at <= now()), reverse=True)


def _fingerprint(url: URL) -> str:
    """Return a hash of all the database's rows, whatever their order.

    Summaries are left out, because they are a cache that merely viewing a page can change.
    """
    total = 0
    with maintenance_connection(url, yield_per=1000) as connection:
        for table in set(inspect(connection).get_table_names()) - {Summary.__tablename__}:
            for row in connection.execute(text(f'SELECT * FROM "{table}"')):
                total += int.from_bytes(sha256(ascii((table, *row)).encode()).digest())
    return f"{total % 16**12:012x}"


def _size(url: URL) -> int:
    if file := sqlite_file(url):
        return file.stat().st_size
    with maintenance_connection(url) as connection:
        return int(connection.scalar(select(func.pg_database_size(func.current_database()))) or 0)
