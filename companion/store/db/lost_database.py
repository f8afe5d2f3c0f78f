"""Telling a database that was lost from one that is yet to be made.

The data folder has a mark in opened/ for each database that it has been used with.
"""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL

from companion.games.refusal import Refusal
from companion.store.db import schema
from companion.store.db.backups import daily, locations
from companion.store.db.engines import maintenance_connection, place_of, sqlite_file
from companion.store.db.folder import DATABASE
from companion.store.tokens import digest

_SIGNS_OF_USE = (DATABASE, f"{DATABASE}-wal", "secret_key", "backups", "jobs")


def refuse_if_lost(url: URL, folder: Path) -> None:
    if _is_blank(url) and _was_used(url, folder):
        file = sqlite_file(url)
        raise Refusal(
            "database_missing" if file and not file.exists() else "database_empty",
            place=place_of(url),
            backup=locations.latest(folder),
        )


def expect_new(url: URL, folder: Path) -> None:
    """Before a database is made, so that half of one is not taken for a lost one."""
    if _is_blank(url):
        _mark(url, folder).parent.mkdir(parents=True, exist_ok=True)


def note_use(url: URL, folder: Path) -> None:
    with suppress(OSError):  # A server with a full disk can still show its games.
        _mark(url, folder).parent.mkdir(exist_ok=True)
        _mark(url, folder).touch()


def start_afresh(url: URL, folder: Path) -> None:
    """Gives a lost database up. It erases nothing."""
    if not _is_blank(url):
        raise Refusal("database_not_lost", place=place_of(url))
    daily.keep_for_good(folder)
    if file := sqlite_file(url):
        locations.set_side_files_aside(file, locations.new_path(folder, "before-fresh-start"))
    expect_new(url, folder)
    _mark(url, folder).unlink(missing_ok=True)


def is_gone(file: Path) -> bool:
    """Without opening it: SQLite would make a missing file, and delete an empty one's log."""
    return not file.exists() or not file.stat().st_size


def _is_blank(url: URL) -> bool:
    if (file := sqlite_file(url)) and is_gone(file):
        return True
    with maintenance_connection(url) as connection:
        return schema.version_of(connection) is None


def _was_used(url: URL, folder: Path) -> bool:
    if (mark := _mark(url, folder)).parent.exists():
        return mark.exists()
    # Earlier releases left no marks. Beside the usual file, another database is a move.
    if sqlite_file(url) != (folder / DATABASE).resolve() and (folder / DATABASE).exists():
        return False
    return any((folder / name).exists() for name in _SIGNS_OF_USE)


def _mark(url: URL, folder: Path) -> Path:
    """The same after the folder has moved, or the password has changed."""
    file = sqlite_file(url)
    if file == (folder / DATABASE).resolve():
        return folder / "opened" / DATABASE
    name = ascii(str(file) if file else (url.host, url.port, url.database))
    return folder / "opened" / digest(name)[:16]
