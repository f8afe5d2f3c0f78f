"""Atomic file writes: fill a temporary file, then rename it into place."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from companion.store.locks import is_held

SIDE_FILES = ("-wal", "-shm", "-journal")
"""The suffixes of the files that SQLite may create beside a database."""

_PREFIX = ".draft-companion-"


@contextmanager
def temporary_file_in(folder: Path) -> Iterator[Path]:
    """Yield a private temporary file in the folder, and delete it afterwards unless renamed."""
    folder.stat()  # Fail if the folder is gone, since taking the lock would create it again.
    clear_leftovers(folder, _PREFIX)
    temporary = folder / f"{_PREFIX}{secrets.token_hex(8)}"
    try:
        with FileLock(_lock_of(temporary)):
            temporary.touch(0o600)
            yield temporary
    finally:
        _remove(temporary)


def put_in_place(temporary: Path, path: Path) -> None:
    """Sync the temporary file and rename it to `path`.

    Even a power cut leaves either the old file or the new one.
    """
    with temporary.open("rb+") as file:
        os.fsync(file.fileno())
    temporary.replace(path)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def clear_leftovers(folder: Path, prefix: str = ".draft-") -> None:
    """Delete the temporary files that killed processes left in the folder.

    The default prefix also matches those of earlier releases, so use it only in our own folders.
    """
    for file in folder.glob(f"{prefix}*"):
        with suppress(OSError):  # The file may belong to another user.
            temporary = file.with_name(file.name.removesuffix(".lock"))
            if not file.name.endswith(SIDE_FILES) and not is_held(_lock_of(temporary)):
                _remove(temporary)


def _lock_of(temporary: Path) -> Path:
    return Path(f"{temporary}.lock")


def _remove(temporary: Path) -> None:
    """Delete a temporary file, with its SQLite side files and its lock."""
    for end in (*SIDE_FILES, "", ".lock"):
        Path(f"{temporary}{end}").unlink(missing_ok=True)
