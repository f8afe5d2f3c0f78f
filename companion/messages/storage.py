"""Trouble with the database, its settings and its backups, in words."""

import sqlite3

from flask_babel import gettext as _
from sqlalchemy.exc import SQLAlchemyError

from companion.messages import Wording

REFUSALS: dict[str, Wording] = {
    "disk_full": lambda d: _("Not saved: the server’s disk is full."),
    "disk_read_only": lambda d: _("Not saved: the server’s database is read-only."),
    "disk_failed": lambda d: _("Not saved: the server cannot write to its disk. It may be full."),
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


def cause_of(error: SQLAlchemyError) -> str:
    driver_error = getattr(error, "orig", None)
    # The low byte of SQLite's code is its kind; the rest is detail.
    code = (
        getattr(driver_error, "sqlstate", None)
        or getattr(driver_error, "sqlite_errorcode", 0) & 0xFF
    )
    return _CAUSES.get(code, "database_unavailable")
