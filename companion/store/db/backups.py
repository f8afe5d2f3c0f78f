"""Backups. Each is a single SQLite file, whichever database it came from."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, text
from sqlalchemy.exc import DBAPIError

from companion.games.refusal import Refusal
from companion.store.dates import now
from companion.store.db import schema
from companion.store.db.engines import is_sqlite, maintenance, sqlite_url

SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(url: URL, path: Path) -> None:
    """A copy as of one moment, even while a server writes."""
    live = Path(url.database or "").resolve()
    if is_sqlite(url) and not live.is_file():
        raise Refusal("no_database")
    if is_sqlite(url) and path.resolve() in [Path(f"{live}{end}") for end in ("", *SIDE_FILES)]:
        raise Refusal("backup_over_database")
    with draft_in(path.parent) as draft:
        if is_sqlite(url):
            copy_sqlite(live, draft)
        else:
            _copy_postgres(url, draft)
        if not is_sound(draft):
            raise Refusal("damaged_database")  # The file there now may be the last good copy.
        draft.replace(path)


def is_sound(path: Path) -> bool:
    """Whether this SQLite file is one of ours, and undamaged."""
    try:
        with maintenance(sqlite_url(path)) as copy:
            return (
                schema.version_of(copy) is not None
                and copy.scalar(text("PRAGMA integrity_check")) == "ok"
                and not copy.execute(text("PRAGMA foreign_key_check")).first()
            )
    except DBAPIError:
        return False


def new_backup_path(folder: Path, occasion: str) -> Path:
    (folder / "backups").mkdir(parents=True, exist_ok=True)
    return folder / "backups" / f"{now():%Y-%m-%dT%H%M%S.%fZ}-before-{occasion}.sqlite"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A private file, to be renamed into place once it is whole."""
    handle, name = tempfile.mkstemp(dir=folder, prefix=".draft-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for end in ("", *SIDE_FILES):
            Path(name + end).unlink(missing_ok=True)


def copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode=DELETE")


def copy_rows(source: Connection, target: Connection) -> None:
    """Replace the target's rows. Both must have the same schema version, which may be old."""
    metadata = MetaData()
    metadata.reflect(source if is_sqlite(source.engine.url) else target)
    for table in reversed(metadata.sorted_tables):
        target.execute(table.delete())
    for table in metadata.sorted_tables:
        for rows in source.execute(table.select().execution_options(yield_per=1000)).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])


def _copy_postgres(url: URL, path: Path) -> None:
    with maintenance(url, isolation_level="REPEATABLE READ") as source:
        if not (version := schema.version_of(source)):
            raise Refusal("no_database")
        with maintenance(sqlite_url(path)) as target:
            schema.migrate(target, version)
            copy_rows(source, target)
