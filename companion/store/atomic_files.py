"""Files that take their place only once they are whole."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from companion.store.locks import is_held

SIDE_FILES = ("-wal", "-shm", "-journal")
"""What SQLite may put beside a file."""

_OURS = ".draft-companion-"


@contextmanager
def temporary_file_in(folder: Path) -> Iterator[Path]:
    """A private file, to be renamed into place once it is whole."""
    folder.stat()  # If it is gone, the lock must not make it again.
    clear_leftovers(folder, _OURS)
    temporary = folder / f"{_OURS}{secrets.token_hex(8)}"
    try:
        with FileLock(_lock_of(temporary)):
            temporary.touch(0o600)
            yield temporary
    finally:
        _remove(temporary)


def put_in_place(temporary: Path, path: Path) -> None:
    """So that even a power cut leaves either the old file or the new one."""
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
    """Those of killed processes. The default takes in earlier releases', so is for our folders."""
    for file in folder.glob(f"{prefix}*"):
        with suppress(OSError):  # It may be another user's.
            temporary = file.with_name(file.name.removesuffix(".lock"))
            if not file.name.endswith(SIDE_FILES) and not is_held(_lock_of(temporary)):
                _remove(temporary)


def _lock_of(temporary: Path) -> Path:
    return Path(f"{temporary}.lock")


def _remove(temporary: Path) -> None:
    for end in (*SIDE_FILES, "", ".lock"):
        Path(f"{temporary}{end}").unlink(missing_ok=True)
