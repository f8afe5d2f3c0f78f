"""Putting a backup in place of the database."""

import shutil
import sqlite3
from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy.exc import DBAPIError

from companion.games.refusal import Refusal
from companion.store.db import schema
from companion.store.db.backups import (
    SIDE_FILES,
    back_up,
    copy_rows,
    copy_sqlite,
    draft_in,
    is_sound,
    new_backup_path,
)
from companion.store.db.engines import is_sqlite, maintenance, set_journal, sqlite_url
from companion.store.db.models import Model
from companion.store.db.notifications import LISTENER
from companion.store.db.upgrading import upgrade


def restore(url: URL, path: Path, folder: Path) -> Path | None:
    """Returns where the database that was replaced is kept, if there was one."""
    live = Path(url.database or "") if is_sqlite(url) else None
    folder.mkdir(parents=True, exist_ok=True)
    with draft_in(live.parent if live else folder) as draft:
        _check_and_migrate(path, draft)
        return _replace_file(live, draft, folder) if live else _replace_rows(url, draft, folder)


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
    kept = None
    if live.exists():
        try:
            # SQLite leaves WAL mode only if nobody else has the file open.
            set_journal(sqlite_url(live), "DELETE")
        except DBAPIError as error:  # Any other error is damage, the usual reason to restore.
            if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Refusal("server_running") from None
        kept = new_backup_path(folder, "restore")
    for end in ("", *SIDE_FILES):
        if (file := Path(f"{live}{end}")).exists():
            # Side files without their database must still go, or SQLite would apply them.
            shutil.move(file, f"{kept or new_backup_path(folder, 'restore')}{end}")
    draft.replace(live)
    return kept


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
    back_up(url, kept := new_backup_path(folder, "restore"))
    with maintenance(sqlite_url(draft)) as copy, maintenance(url) as live:
        copy_rows(copy, live)
    return kept
