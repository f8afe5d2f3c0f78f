"""Making a backup. Each is a single SQLite file, whichever database it came from."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, text
from sqlalchemy.exc import DBAPIError

from companion.games.refusal import Refusal
from companion.store.atomic_files import SIDE_FILES, put_in_place, temporary_file_in
from companion.store.db import schema
from companion.store.db.engines import is_sqlite, maintenance_connection, sqlite_file, sqlite_url


def back_up(url: URL, path: Path) -> None:
    """Write a consistent backup of the database to `path`, even while a server is writing."""
    live = sqlite_file(url)
    if live and not live.is_file():
        raise Refusal("no_database")
    if live and path.resolve() in [Path(f"{live}{end}") for end in ("", *SIDE_FILES)]:
        raise Refusal("backup_over_database")
    with temporary_file_in(path.parent) as temporary:
        if live:
            copy_sqlite(live, temporary)
        else:
            _copy_postgres(url, temporary)
        # Check the new copy first, since the file that it replaces may be the last good one.
        if not is_intact(temporary):
            raise Refusal("damaged_database")
        if not holds_groups(temporary) and holds_groups(path):
            raise Refusal("empty_over_backup", path=path)
        put_in_place(temporary, path)


def is_intact(path: Path) -> bool:
    """Return whether this SQLite file is one of our databases, and undamaged."""
    try:
        with maintenance_connection(sqlite_url(path)) as copy:
            return (
                schema.version_of(copy) is not None
                and copy.scalar(text("PRAGMA integrity_check")) == "ok"
                and not copy.execute(text("PRAGMA foreign_key_check")).first()
            )
    except DBAPIError:
        return False


def holds_groups(path: Path) -> bool:
    """Return whether this SQLite file has any group in it, without changing the file."""
    untouched = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(untouched, uri=True)) as copy:
            return copy.execute("SELECT 1 FROM groups").fetchone() is not None
    except sqlite3.DatabaseError:
        return False


def copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode=DELETE")


def copy_rows(source: Connection, target: Connection) -> None:
    """Replace the target's rows with the source's.

    Both must have the same schema version, which may be an old one.
    """
    metadata = MetaData()
    metadata.reflect(source if is_sqlite(source.engine.url) else target)
    for table in reversed(metadata.sorted_tables):
        target.execute(table.delete())
    for table in metadata.sorted_tables:
        for rows in source.execute(table.select().execution_options(yield_per=1000)).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])


def _copy_postgres(url: URL, path: Path) -> None:
    with maintenance_connection(url, isolation_level="REPEATABLE READ") as source:
        if not (version := schema.version_of(source)):
            raise Refusal("no_database")
        with maintenance_connection(sqlite_url(path)) as target:
            schema.migrate(target, version)
            copy_rows(source, target)
