"""Putting a backup in place of the database."""

import shutil
import sqlite3
from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy.exc import DBAPIError

from companion.games.refusal import Refusal
from companion.store.db import losses, schema
from companion.store.db.backups import shelf
from companion.store.db.backups.copies import back_up, copy_rows, copy_sqlite, is_sound
from companion.store.db.engines import maintenance, set_journal, sqlite_file, sqlite_url
from companion.store.db.models import Model
from companion.store.db.notifications import LISTENER
from companion.store.db.sole_use import sole_use
from companion.store.db.upgrading import upgrade
from companion.store.drafts import draft_in, put_in_place


def restore(url: URL, path: Path, folder: Path) -> Path | None:
    """Returns where the database that was replaced is kept, if there was one."""
    live = sqlite_file(url)
    folder.mkdir(parents=True, exist_ok=True)
    with sole_use(url, "companion restore"), draft_in(live.parent if live else folder) as draft:
        _check_and_migrate(path, draft)
        kept = _replace_file(live, draft, folder) if live else _replace_rows(url, draft, folder)
    losses.note_use(url, folder)
    return kept


def _check_and_migrate(path: Path, draft: Path) -> None:
    try:
        copy_sqlite(path, draft)
    except sqlite3.OperationalError:
        raise  # About the disk, not the file.
    except sqlite3.DatabaseError:
        raise Refusal("not_a_backup") from None
    if not is_sound(draft):
        raise Refusal("not_a_backup")
    with maintenance(sqlite_url(draft)) as copy:
        schema.migrate(copy)
        if not set(Model.metadata.tables) <= set(inspect(copy).get_table_names()):
            raise Refusal("not_a_backup")


def _replace_file(live: Path, draft: Path, folder: Path) -> Path | None:
    """The old one is copied, not moved, so that one or the other is in place at every moment."""
    kept, there = shelf.new_path(folder, "before-restore"), not losses.is_gone(live)
    if there:
        _close_down(live)
        with draft_in(kept.parent) as copy:
            shutil.copyfile(live, copy)
            put_in_place(copy, kept)
    shelf.set_side_files_aside(live, kept)
    put_in_place(draft, live)
    return kept if there else None


def _close_down(live: Path) -> None:
    """Takes the log into the file. SQLite does that only if nobody else has it open."""
    try:
        set_journal(sqlite_url(live), "DELETE")
    except DBAPIError as error:
        code = getattr(error.orig, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_BUSY:
            raise Refusal("server_running") from None
        if code == sqlite3.SQLITE_FULL:
            raise
        # Any other error is damage, the usual reason to restore.


def _replace_rows(url: URL, draft: Path, folder: Path) -> Path:
    listening = text(
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        "AND application_name = :name"
    )
    with maintenance(url) as live:
        if live.scalar(listening, {"name": LISTENER}):
            raise Refusal("server_running")
        try:
            schema.version_of(live)
        except Refusal:
            raise Refusal("restore_over_newer") from None
    upgrade(url, folder)
    back_up(url, kept := shelf.new_path(folder, "before-restore"))
    with maintenance(sqlite_url(draft)) as copy, maintenance(url) as live:
        copy_rows(copy, live)
    return kept
