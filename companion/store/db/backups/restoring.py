"""Restoring the database from a backup."""

import shutil
import sqlite3
from pathlib import Path

from sqlalchemy import URL, inspect
from sqlalchemy.exc import DBAPIError

from companion.games.refusal import Refusal
from companion.store.atomic_files import put_in_place, temporary_file_in
from companion.store.db import lost_database, schema
from companion.store.db.backups import locations
from companion.store.db.backups.copies import back_up, copy_rows, copy_sqlite, is_intact
from companion.store.db.engines import maintenance_connection, sqlite_file, sqlite_url
from companion.store.db.exclusive_use import exclusive_use, refuse_if_served
from companion.store.db.models import Model
from companion.store.db.upgrading import upgrade


def restore(url: URL, path: Path, folder: Path) -> Path | None:
    """Replace the database with the backup at `path`, and return where the old one was saved.

    Return None if there was no database to replace.
    """
    live = sqlite_file(url)
    folder.mkdir(parents=True, exist_ok=True)
    with (
        exclusive_use(url, "companion restore"),
        temporary_file_in(live.parent if live else folder) as temporary,
    ):
        _check_and_migrate(path, temporary)
        kept = (
            _replace_file(live, temporary, folder)
            if live
            else _replace_rows(url, temporary, folder)
        )
    lost_database.note_use(url, folder)
    return kept


def _check_and_migrate(path: Path, temporary: Path) -> None:
    """Copy the backup to `temporary`, validate it, and migrate it to the current schema."""
    try:
        copy_sqlite(path, temporary)
    except sqlite3.OperationalError:
        raise  # This is a problem with the disk, not with the backup.
    except sqlite3.DatabaseError:
        raise Refusal("not_a_backup") from None
    if not is_intact(temporary):
        raise Refusal("not_a_backup")
    with maintenance_connection(sqlite_url(temporary)) as copy:
        schema.migrate(copy)
        if not set(Model.metadata.tables) <= set(inspect(copy).get_table_names()):
            raise Refusal("not_a_backup")


def _replace_file(live: Path, temporary: Path, folder: Path) -> Path | None:
    """Replace the live SQLite file with `temporary`, and return where the old one was saved.

    The old file is copied, not moved, so that a database is in place at every moment.
    """
    kept, there = locations.new_path(folder, "before-restore"), not lost_database.is_gone(live)
    if there:
        _merge_write_ahead_log(live)
        with temporary_file_in(kept.parent) as copy:
            shutil.copyfile(live, copy)
            put_in_place(copy, kept)
    locations.set_side_files_aside(live, kept)
    put_in_place(temporary, live)
    return kept if there else None


def _merge_write_ahead_log(live: Path) -> None:
    """Merge the write-ahead log into the database file. Refuse if a server has the file open."""
    try:
        refuse_if_served(sqlite_url(live))
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise
        # Any other error means that the file is damaged, which is the usual reason to restore.


def _replace_rows(url: URL, temporary: Path, folder: Path) -> Path:
    """Back up the PostgreSQL database, copy in the rows of `temporary`, and return the backup."""
    refuse_if_served(url)
    with maintenance_connection(url) as live:
        try:
            schema.version_of(live)
        except Refusal:
            raise Refusal("restore_over_newer") from None
    upgrade(url, folder)
    back_up(url, kept := locations.new_path(folder, "before-restore"))
    with maintenance_connection(sqlite_url(temporary)) as copy, maintenance_connection(url) as live:
        copy_rows(copy, live)
    return kept
