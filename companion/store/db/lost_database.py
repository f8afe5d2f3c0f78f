"""Telling a database that was lost from one that is yet to be made.

The data folder has a marker file in opened/ for each database that it has been used with.
"""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL

from companion.games.refusal import Refusal
from companion.store.db import schema
from companion.store.db.backups import daily, locations
from companion.store.db.engines import display_location, maintenance_connection, sqlite_file
from companion.store.db.folder import DATABASE
from companion.store.tokens import digest

_SIGNS_OF_USE = (DATABASE, f"{DATABASE}-wal", "secret_key", "backups", "jobs")


def refuse_if_lost(url: URL, folder: Path) -> None:
    """Refuse if the database is missing or empty although this data folder has used it before."""
    if _is_blank(url) and _was_used(url, folder):
        file = sqlite_file(url)
        raise Refusal(
            "database_missing" if file and not file.exists() else "database_empty",
            place=display_location(url),
            backup=locations.latest(folder),
        )


def prepare_for_new_database(url: URL, folder: Path) -> None:
    """Create the folder for the files that mark databases as used, if this one is yet to be made.

    Otherwise, if making it was interrupted, the half-made database would be taken for a lost one.
    """
    if _is_blank(url):
        _marker_path(url, folder).parent.mkdir(parents=True, exist_ok=True)


def note_use(url: URL, folder: Path) -> None:
    """Record that this data folder has been used with this database."""
    with suppress(OSError):  # A server with a full disk can still show its games.
        _marker_path(url, folder).parent.mkdir(exist_ok=True)
        _marker_path(url, folder).touch()


def start_afresh(url: URL, folder: Path) -> None:
    """Give up on a lost database, so that a new one can be created. No data is erased."""
    if not _is_blank(url):
        raise Refusal("database_not_lost", place=display_location(url))
    daily.exempt_from_rotation(folder)
    if file := sqlite_file(url):
        locations.set_side_files_aside(file, locations.new_path(folder, "before-fresh-start"))
    prepare_for_new_database(url, folder)
    _marker_path(url, folder).unlink(missing_ok=True)


def is_gone(file: Path) -> bool:
    """Return whether the SQLite file is missing or empty, without opening it.

    Opening it would create a missing file, and delete an empty one's write-ahead log.
    """
    return not file.exists() or not file.stat().st_size


def _is_blank(url: URL) -> bool:
    """Return whether the database is missing or has no schema."""
    if (file := sqlite_file(url)) and is_gone(file):
        return True
    with maintenance_connection(url) as connection:
        return schema.version_of(connection) is None


def _was_used(url: URL, folder: Path) -> bool:
    """Return whether this data folder has been used with this database before."""
    if (marker := _marker_path(url, folder)).parent.exists():
        return marker.exists()
    # Earlier releases left no markers. If the default file exists and another database is
    # configured, the owner is moving to a new one.
    if sqlite_file(url) != (folder / DATABASE).resolve() and (folder / DATABASE).exists():
        return False
    return any((folder / name).exists() for name in _SIGNS_OF_USE)


def _marker_path(url: URL, folder: Path) -> Path:
    """Return the path of the file whose existence shows that this database was used before.

    It still matches after the data folder has moved or the password has changed.
    """
    file = sqlite_file(url)
    if file == (folder / DATABASE).resolve():
        return folder / "opened" / DATABASE
    name = ascii(str(file) if file else (url.host, url.port, url.database))
    return folder / "opened" / digest(name)[:16]
