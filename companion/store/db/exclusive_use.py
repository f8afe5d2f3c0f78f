"""A lock that allows one server or restore at a time on a SQLite file. PostgreSQL needs none."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from companion.games.refusal import Refusal
from companion.store.db.engines import sqlite_file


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
    lock, note = FileLock(f"{file}.lock", blocking=False), Path(f"{file}.holder")

    def describe_holder(*details: str) -> None:
        with suppress(OSError):  # A server with a full disk can still show its games.
            note.write_text(", ".join([command, f"PID {os.getpid()}", *details]), "utf-8")

    try:
        lock.acquire()
    except Timeout:
        holder = note.read_text("utf-8") if note.exists() else ""
        raise Refusal("database_in_use", place=file, holder=holder or "companion") from None
    try:
        describe_holder()
        yield describe_holder
    finally:
        lock.release()
