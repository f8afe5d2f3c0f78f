"""File locks. The operating system releases them when their process dies, however it dies."""

from pathlib import Path

from filelock import FileLock, Timeout


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True
