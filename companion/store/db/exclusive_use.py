"""Keeping a restore, a migration or a second SQLite server away from a running server."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, text
from sqlalchemy.exc import DBAPIError

from companion.games.refusal import Refusal
from companion.store.db.engines import (
    display_location,
    maintenance_connection,
    set_journal,
    sqlite_file,
)

LISTENER = "companion-listener"
"""The name of the connection that each server on PostgreSQL keeps open for notifications."""


@contextmanager
def exclusive_use(url: URL, command: str) -> Iterator[Callable[[str], None]]:
    """Lock the SQLite database for this command, or refuse if another process has locked it.

    Yield a function that adds a detail, such as the server's address, to the refusal that other
    processes get.
    """
    if not (file := sqlite_file(url)):
        yield lambda _detail: None
        return
    # The holder is described in a separate file, since Windows lets nobody read a locked one.
    lock = FileLock(f"{file}.lock", blocking=False, is_singleton=True)
    note = Path(f"{file}.holder")

    def describe_holder(*details: str) -> None:
        with suppress(OSError):  # A server with a full disk can still show its games.
            note.write_text(", ".join([command, f"PID {os.getpid()}", *details]), "utf-8")

    try:
        lock.acquire()
    except Timeout:
        holder = note.read_text("utf-8") if note.exists() else ""
        raise Refusal("database_in_use", place=file, holder=holder or "companion") from None
    try:
        if lock.lock_counter == 1:  # A server that migrates as it starts takes the lock twice.
            describe_holder()
        yield describe_holder
    finally:
        lock.release()


def refuse_if_served(url: URL) -> None:
    """Refuse if a server has the database open, even one that did not take the lock above.

    On SQLite, this merges the write-ahead log into the file, which fails if anybody has it open.
    """
    if sqlite_file(url):
        try:
            set_journal(url, "DELETE")
        except DBAPIError as error:
            if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Refusal("server_running") from None
            raise
        return
    listening = text(
        "SELECT DISTINCT coalesce(host(client_addr), 'localhost') FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name = :name"
    )
    with maintenance_connection(url) as connection:
        if hosts := connection.scalars(listening, {"name": LISTENER}).all():
            holder = ", ".join(["companion serve", *hosts])
            raise Refusal("database_in_use", place=display_location(url), holder=holder)
