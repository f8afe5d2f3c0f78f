"""Trouble with the database, its settings and its backups, in words."""

import errno
import sqlite3
from typing import Any

from flask_babel import gettext as _

from companion.messages import Wording


def _after_loss(cause: str, details: dict[str, Any]) -> str:
    way_back = (
        _("To go on from the latest backup: companion restore %(backup)s", **details)
        if details["backup"]
        else _("No backup was found. If you have one: companion restore FILE")
    )
    afresh = _("To start with no games, on purpose: companion serve --start-afresh")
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
    "database_missing": lambda d: _after_loss(
        _("This data folder has been used, but its database is missing: %(place)s", **d), d
    ),
    "database_empty": lambda d: _after_loss(
        _("This data folder has been used, but its database is empty: %(place)s", **d), d
    ),
    "database_not_lost": lambda d: _(
        "There is a database in %(place)s, and --start-afresh never erases one. Leave it out.", **d
    ),
    "database_in_use": lambda d: _(
        "Another Companion is using %(place)s (%(holder)s). Stop it first. Nothing changed.", **d
    ),
    "empty_over_backup": lambda d: _(
        "The database has no groups, but the backup in %(path)s has, so it is left as it is. "
        "Choose another file.",
        **d,
    ),
    "database_unavailable": lambda d: _("The server cannot use its database just now. Try again."),
    "newer_database": lambda d: _(
        "That database is from a newer Companion (schema %(version)s), and was left untouched. "
        "Upgrade to open it.",
        **d,
    ),
    "unknown_database": lambda d: _(
        "COMPANION_DATABASE_URL must name a SQLite file or PostgreSQL."
    ),
    "short_secret_key": lambda d: _(
        "COMPANION_SECRET_KEY needs %(fewest)s characters or more.", **d
    ),
    "no_database": lambda d: _("There is no database to back up yet. Is COMPANION_DATA right?"),
    "damaged_database": lambda d: _("The database is damaged, so no backup was written."),
    "restore_over_newer": lambda d: _(
        "The PostgreSQL database is from a newer Companion. Restore into a new, empty one."
    ),
    "backup_over_database": lambda d: _("That is the database itself. Choose another file."),
    "not_a_backup": lambda d: _(
        "That file is damaged, or not a Companion backup. Nothing changed."
    ),
    "server_running": lambda d: _(
        "A server is using the database. Stop it first. Nothing changed."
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


_FILE_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
}


def cause_of(error: Exception) -> str:
    """For an error of the database, or of writing a file."""
    if isinstance(error, OSError):
        return _FILE_CAUSES.get(error.errno, "disk_failed")
    driver_error = getattr(error, "orig", error)
    # The low byte of SQLite's code is its kind; the rest is detail.
    code = (
        getattr(driver_error, "sqlstate", None)
        or getattr(driver_error, "sqlite_errorcode", 0) & 0xFF
    )
    return _CAUSES.get(code, "database_unavailable")
