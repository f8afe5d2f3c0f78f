"""One server, or one restore, at a time on a SQLite file. PostgreSQL takes any number."""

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
    """Gives a function with which to tell latecomers more, such as the server's address."""
    if not (file := sqlite_file(url)):
        yield lambda _detail: None
        return
    # A file apart from the lock, since Windows lets nobody read a locked one.
    lock, note = FileLock(f"{file}.lock", blocking=False), Path(f"{file}.holder")

    def sign(*details: str) -> None:
        with suppress(OSError):  # A server with a full disk can still show its games.
            note.write_text(", ".join([command, f"PID {os.getpid()}", *details]), "utf-8")

    try:
        lock.acquire()
    except Timeout:
        holder = note.read_text("utf-8") if note.exists() else ""
        raise Refusal("database_in_use", place=file, holder=holder or "companion") from None
    try:
        sign()
        yield sign
    finally:
        lock.release()
