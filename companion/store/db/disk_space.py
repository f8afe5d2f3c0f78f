"""Keeping enough disk space free for play. We cannot see PostgreSQL's disk, only SQLite's."""

import shutil
import sqlite3
from contextlib import closing, suppress
from math import ceil
from pathlib import Path

from sqlalchemy import URL

from companion.store.db.engines import sqlite_file
from companion.store.errors import DiskFull

RESERVE = 16_000_000
"""The bytes that bulk work must leave free: enough to roll it back, and for many evenings' play."""

_INCREMENTAL = 2
_PAGES_AT_A_TIME = 200


def check(folder: Path, needed: int = 0) -> None:
    """Raise DiskFull unless the folder's disk has `needed` bytes free on top of the reserve."""
    if (free := shutil.disk_usage(folder).free) < needed + RESERVE:
        raise DiskFull(
            "disk_nearly_full", free=free // 10**6, wanted=ceil((needed + RESERVE) / 10**6)
        )


def check_database(url: URL) -> None:
    """Raise DiskFull if the SQLite database's disk has less than the reserve free."""
    if file := sqlite_file(url):
        # All that is in the write-ahead log may yet make the file grow.
        log = file.with_name(f"{file.name}-wal")
        check(file.parent, log.stat().st_size if log.exists() else 0)


def enable_incremental_vacuum(url: URL) -> None:
    """Turn on SQLite's incremental vacuum, if there is room, so that the file can shrink.

    This rewrites the whole file, but is needed only once.
    """
    if file := sqlite_file(url):
        with (
            suppress(DiskFull, sqlite3.OperationalError),
            closing(sqlite3.connect(file)) as database,
        ):
            if database.execute("PRAGMA auto_vacuum").fetchone()[0] != _INCREMENTAL:
                check(file.parent, 2 * file.stat().st_size)
                database.executescript(
                    "PRAGMA auto_vacuum=INCREMENTAL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
                )


def release_free_pages(url: URL) -> None:
    """Return the space of deleted rows to the file system, as far as SQLite can right now.

    This works in small steps, each of which needs little free space.
    """
    if file := sqlite_file(url):
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
            unused = database.execute("PRAGMA freelist_count").fetchone()[0]
            for _ in range(0, unused, _PAGES_AT_A_TIME):
                database.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_A_TIME})")
                with suppress(sqlite3.OperationalError):  # The next step may free enough space.
                    _checkpoint(file, database)
            # This one blocks writers itself while it waits for readers, so its timeout is short.
            database.executescript("PRAGMA busy_timeout=100; PRAGMA wal_checkpoint(TRUNCATE)")


def _checkpoint(file: Path, database: sqlite3.Connection) -> None:
    """Copy the write-ahead log into the database file, while nobody can commit.

    Before SQLite 3.51.3, a commit just as a checkpoint starts can very rarely corrupt the file.
    """
    with closing(sqlite3.connect(file)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")
