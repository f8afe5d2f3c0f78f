"""The backups that the server makes by itself, and the only ones that it ever deletes."""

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
from companion.store.db.models import Group, Summary, founded

KEPT = 14
_EVERY = timedelta(days=1)
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z)-daily-([0-9a-f]{12})\.sqlite")


class _Daily(NamedTuple):
    made_at: datetime
    fingerprint: str
    path: Path


def is_due(url: URL, folder: Path) -> bool:
    """Quick, since it does not look for changes. A database without groups is never due."""
    if any(now() - daily.made_at < _EVERY for daily in _dailies(folder)):
        return False
    with maintenance_connection(url) as connection:
        return connection.scalar(select(Group.id).where(founded()).limit(1)) is not None


def back_up(url: URL, folder: Path) -> None:
    """If it is due, and something has changed since the last one."""
    with FileLock(folder / "daily.lock"):  # Servers on PostgreSQL may share a folder.
        if not is_due(url, folder):
            return
        # Taken before the copy, so that an entry between the two costs one backup too many.
        earlier, fingerprint = _dailies(folder), _fingerprint(url)
        if earlier and earlier[0].fingerprint == fingerprint and copies.is_sound(earlier[0].path):
            return
        path = locations.new_path(folder, f"daily-{fingerprint}")
        disk_space.check(path.parent, _size(url))
        copies.back_up(url, path)
        for daily in earlier[KEPT - 1 :]:
            daily.path.unlink()


def keep_for_good(folder: Path) -> None:
    """So that those of a new history cannot push out all that is left of a lost one."""
    for daily in _dailies(folder):
        name = f"{daily.made_at:{locations.MOMENT}}-before-fresh-start.sqlite"
        daily.path.rename(daily.path.with_name(name))


def _dailies(folder: Path) -> list[_Daily]:
    """Latest first. One from the future means that a clock is wrong, and is left alone."""
    found = [
        _Daily(datetime.strptime(name[1], locations.MOMENT).replace(tzinfo=UTC), name[2], path)
        for path in locations.of(folder).glob("*")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted((daily for daily in found if daily.made_at <= now()), reverse=True)


def _fingerprint(url: URL) -> str:
    """Of every row, in any order. Summaries are a cache, which a mere visit can change."""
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
