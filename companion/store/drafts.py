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
def draft_in(folder: Path) -> Iterator[Path]:
    """A private file, to be renamed into place once it is whole."""
    folder.stat()  # If it is gone, the lock must not make it again.
    clear_drafts(folder, _OURS)
    draft = folder / f"{_OURS}{secrets.token_hex(8)}"
    try:
        with FileLock(_lock_of(draft)):
            draft.touch(0o600)
            yield draft
    finally:
        _remove(draft)


def put_in_place(draft: Path, path: Path) -> None:
    """So that even a power cut leaves either the old file or the new one."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def clear_drafts(folder: Path, prefix: str = ".draft-") -> None:
    """Those of killed processes. The default takes in earlier releases', so is for our folders."""
    for file in folder.glob(f"{prefix}*"):
        with suppress(OSError):  # It may be another user's.
            draft = file.with_name(file.name.removesuffix(".lock"))
            if not file.name.endswith(SIDE_FILES) and not is_held(_lock_of(draft)):
                _remove(draft)


def _lock_of(draft: Path) -> Path:
    return Path(f"{draft}.lock")


def _remove(draft: Path) -> None:
    for end in (*SIDE_FILES, "", ".lock"):
        Path(f"{draft}{end}").unlink(missing_ok=True)
