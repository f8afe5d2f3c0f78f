"""How connections to SQLite and PostgreSQL are set up."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_file(url: URL) -> Path | None:
    if not is_sqlite(url):
        return None
    name = url.database or ""
    return Path(unquote(name.removeprefix("file:")) if "uri" in url.query else name).resolve()


def display_location(url: URL) -> str:
    """Return the database's path or URL for display, without any password."""
    return str(url.database if is_sqlite(url) else url.set(query={}))


def threads_for(url: URL) -> int:
    """Return how many requests may run at once.

    Requests seldom wait on SQLite, so more threads there would only compete for the GIL.
    """
    return 2 if is_sqlite(url) else 10


def pool_options(url: URL) -> dict[str, Any]:
    # Parameters can be tokens, so errors must not quote them.
    options = {"hide_parameters": True, "pool_size": threads_for(url), "max_overflow": 1}
    if is_sqlite(url):
        return options
    return options | {"pool_pre_ping": True, "connect_args": {"connect_timeout": 5}}


def configure_sqlite(engine: Engine, foreign_keys: bool = True) -> None:
    """Set up locking, durability and foreign keys on a SQLite engine, and leave others alone.

    SQLite's defaults would let writes race, and could lose the last ones in a power cut.
    """
    if not is_sqlite(engine.url):
        return

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _record: object) -> None:
        # pysqlite's own BEGIN comes after the reads that a write depends on, so we send ours.
        connection.isolation_level = None
        connection.execute("PRAGMA synchronous=FULL")
        # On macOS, an ordinary sync leaves the data in the drive's own cache. Others ignore this.
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails with "database is locked" instead of waiting.
        if connection.get_execution_options().get("writing"):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:  # A plain BEGIN cannot fail, so it skips SQLAlchemy's overhead.
            connection.connection.cursor().execute("BEGIN")


@contextmanager
def maintenance_connection(url: URL, **options: Any) -> Iterator[Connection]:
    """Yield a connection of its own, in one transaction, and close it afterwards.

    SQLite's foreign keys are off: it alters a table by dropping it, which would cascade.
    """
    engine = create_engine(url, poolclass=NullPool, hide_parameters=True)
    configure_sqlite(engine, foreign_keys=False)
    with engine.execution_options(**options).begin() as connection:
        yield connection


def set_journal(url: URL, mode: str) -> None:
    engine = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA fullfsync=ON")
        connection.exec_driver_sql(f"PRAGMA journal_mode={mode}")
