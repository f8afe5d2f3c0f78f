"""Keeping room on the disk for play. PostgreSQL's disk is out of our sight."""

import shutil
import sqlite3
from contextlib import closing, suppress
from math import ceil
from pathlib import Path

from sqlalchemy import URL

from companion.store.db.engines import sqlite_file
from companion.store.errors import NoRoom

RESERVE = 16_000_000
"""What bulk work leaves free: enough to clear that work away again, and for many evenings."""

_INCREMENTAL = 2
_PAGES_AT_A_TIME = 200


def check(folder: Path, needed: int = 0) -> None:
    if (free := shutil.disk_usage(folder).free) < needed + RESERVE:
        raise NoRoom(
            "disk_nearly_full", free=free // 10**6, wanted=ceil((needed + RESERVE) / 10**6)
        )


def check_database(url: URL) -> None:
    if file := sqlite_file(url):
        # Until the log is in the file, we do not know whether the file has room for it.
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA wal_checkpoint(PASSIVE)")
        check(file.parent)


def let_shrink(url: URL) -> None:
    """SQLite can hand pages back only after the file was rewritten for that, once."""
    if file := sqlite_file(url):
        with suppress(NoRoom, sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
            if database.execute("PRAGMA auto_vacuum").fetchone()[0] != _INCREMENTAL:
                check(file.parent, 2 * file.stat().st_size)
                database.executescript(
                    "PRAGMA auto_vacuum=INCREMENTAL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
                )


def give_back(url: URL) -> None:
    """The space of deleted rows, as far as that can be done now. In steps, which need little."""
    if file := sqlite_file(url):
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
            unused = database.execute("PRAGMA freelist_count").fetchone()[0]
            for _ in range(0, unused, _PAGES_AT_A_TIME):
                database.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_A_TIME})")
                with suppress(sqlite3.OperationalError):  # The next step may make the room.
                    database.execute("PRAGMA wal_checkpoint(PASSIVE)")
            # This one keeps writers out while it waits for readers.
            database.executescript("PRAGMA busy_timeout=100; PRAGMA wal_checkpoint(TRUNCATE)")
