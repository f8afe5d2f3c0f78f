"""Bringing a database to the current schema, with a backup first."""

from pathlib import Path

from sqlalchemy import URL, func, select

from companion.store.db import disk_space, schema
from companion.store.db.backups import locations
from companion.store.db.backups.copies import back_up
from companion.store.db.engines import is_sqlite, maintenance_connection, set_journal
from companion.store.db.exclusive_use import exclusive_use, refuse_if_served

_MIGRATION_LOCK = 42  # Any number, so long as every server takes the same PostgreSQL lock.


def upgrade(url: URL, folder: Path) -> None:
    """Back up the database and migrate it to the current schema, if it is out of date.

    A database from a newer release is refused before anything is written to it. So is one that an
    older server is still using, since that server could not read the new schema.
    """
    with maintenance_connection(url) as connection:
        version = schema.version_of(connection)
    if version is None:
        _migrate(url, folder)
    elif version != schema.versions()[-1]:
        with exclusive_use(url, "companion"):
            refuse_if_served(url)
            _migrate(url, folder)
    if is_sqlite(url):
        disk_space.enable_incremental_vacuum(url)
        set_journal(url, "WAL")


def _migrate(url: URL, folder: Path) -> None:
    with maintenance_connection(url, writing=True) as connection:
        if not is_sqlite(url):
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            # PostgreSQL cannot alter a table while deferred checks on its rows are pending.
            connection.exec_driver_sql("SET CONSTRAINTS ALL IMMEDIATE")
        # Read again: another server may have migrated while we waited for the lock.
        if schema.version_of(connection) in schema.versions()[:-1]:
            back_up(url, locations.new_path(folder, "before-migration"))
        schema.migrate(connection)
