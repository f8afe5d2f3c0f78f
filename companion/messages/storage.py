"""The sentences for problems with the database, its settings and its backups."""

import errno
import sqlite3
from typing import Any

from flask_babel import gettext as _
from sqlalchemy.exc import DataError, IntegrityError, InvalidRequestError, ProgrammingError
from sqlalchemy.orm.exc import StaleDataError

from companion.messages import Wording


def _with_recovery_advice(cause: str, details: dict[str, Any]) -> str:
    """Return the message about a lost database, followed by how to restore it or start afresh."""
    way_back = (
        _("To restore the latest backup, run: companion restore %(backup)s", **details)
        if details["backup"]
        else _("No backup was found. If you have one, run: companion restore FILE")
    )
    afresh = _("To start again with no games, run: companion serve --start-afresh")
    return "\n".join([cause, way_back, afresh])


REFUSALS: dict[str, Wording] = {
    "disk_full": lambda d: _("Not saved: the server’s disk is full."),
    "disk_read_only": lambda d: _("Not saved: the server’s database is read-only."),
    "disk_failed": lambda d: _("Not saved: the server cannot write to its disk. It may be full."),
    "disk_nearly_full": lambda d: _(
        "The server’s disk is nearly full, so nothing was stored. "
        "It has %(free)s MB free, and this needs at least %(wanted)s MB.",
        **d,
    ),
    "database_missing": lambda d: _with_recovery_advice(
        _(
            "Companion has used this data folder before, but its database is missing: %(place)s",
            **d,
        ),
        d,
    ),
    "database_empty": lambda d: _with_recovery_advice(
        _("Companion has used this data folder before, but its database is empty: %(place)s", **d),
        d,
    ),
    "database_not_lost": lambda d: _(
        "There is already a database in %(place)s, and --start-afresh never erases one. "
        "Run the command without that option.",
        **d,
    ),
    "database_in_use": lambda d: _(
        "Another Companion is using %(place)s (%(holder)s), so nothing was changed. Stop it first.",
        **d,
    ),
    "folder_has_a_site": lambda d: _(
        "%(folder)s already has another website in it, so nothing was written. "
        "Choose an empty folder.",
        **d,
    ),
    "empty_over_backup": lambda d: _(
        "The backup in %(path)s was not overwritten, "
        "because it has groups and the database has none. Choose another file.",
        **d,
    ),
    "database_unavailable": lambda d: _("The server cannot use its database just now. Try again."),
    "our_fault": lambda d: _(
        "Something went wrong on the server. "
        "Check whether your change was saved, and try again if it was not."
    ),
    "newer_database": lambda d: _(
        "That database was made by a newer version of Companion (schema %(version)s), "
        "and was left untouched. Upgrade Companion to open it.",
        **d,
    ),
    "unknown_database": lambda d: _(
        "COMPANION_DATABASE_URL must be the URL of a SQLite file or a PostgreSQL database."
    ),
    "short_secret_key": lambda d: _(
        "COMPANION_SECRET_KEY needs %(fewest)s characters or more.", **d
    ),
    "no_database": lambda d: _(
        "There is no database to back up yet. Check that COMPANION_DATA names the right folder."
    ),
    "damaged_database": lambda d: _("The database is damaged, so no backup was written."),
    "restore_over_newer": lambda d: _(
        "The PostgreSQL database was made by a newer version of Companion. "
        "Restore the backup into a new, empty database instead."
    ),
    "backup_over_database": lambda d: _(
        "That file is the database itself, so the backup cannot be written there. "
        "Choose another file."
    ),
    "not_a_backup": lambda d: _(
        "That file is damaged, or is not a Companion backup. Nothing was changed."
    ),
    "server_running": lambda d: _(
        "A server is using the database, so nothing was changed. Stop it first."
    ),
}

_CAUSES = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_read_only",
    sqlite3.SQLITE_IOERR: "disk_failed",
    # PostgreSQL's SQLSTATE codes.
    "53100": "disk_full",
    "25006": "disk_read_only",
    "58030": "disk_failed",
}

# These mean that we asked for something wrong, and not that the database is down.
_OUR_FAULTS = IntegrityError, ProgrammingError, DataError, InvalidRequestError, StaleDataError

_FILE_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
}


def cause_of(error: Exception) -> str:
    """Return the refusal code for an error from the database or from writing a file."""
    if isinstance(error, OSError):
        return _FILE_CAUSES.get(error.errno, "disk_failed")
    driver_error = getattr(error, "orig", error)
    # The low byte of SQLite's code is its kind; the rest is detail.
    code = (
        getattr(driver_error, "sqlstate", None)
        or getattr(driver_error, "sqlite_errorcode", 0) & 0xFF
    )
    is_ours = code == sqlite3.SQLITE_ERROR or isinstance(error, _OUR_FAULTS)
    return _CAUSES.get(code, "our_fault" if is_ours else "database_unavailable")
