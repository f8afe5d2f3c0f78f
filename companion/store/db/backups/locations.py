"""Where backups are stored: under backups/ in the data folder, or wherever a person put one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion.store.atomic_files import SIDE_FILES
from companion.store.dates import now
from companion.store.db.backups.copies import holds_groups

TIMESTAMP_FORMAT = "%Y-%m-%dT%H%M%S.%fZ"
_LAST_MANUAL_BACKUP = "last_backup"


def backups_folder(folder: Path) -> Path:
    """Return the backups folder inside this data folder."""
    return folder / "backups"


def new_path(folder: Path, occasion: str) -> Path:
    """Return a timestamped path for a new backup, creating the backups folder if needed."""
    backups_folder(folder).mkdir(parents=True, exist_ok=True)
    return backups_folder(folder) / f"{now():{TIMESTAMP_FORMAT}}-{occasion}.sqlite"


def record_manual_backup(folder: Path, path: Path) -> None:
    """Record where a manual backup was written, so that `latest` can find it."""
    with suppress(OSError):  # The backup has succeeded, so a full data disk must not fail it now.
        (folder / _LAST_MANUAL_BACKUP).write_bytes(os.fsencode(path.resolve()))


def latest(folder: Path) -> Path | None:
    """Return the newest backup, manual or automatic, that has any group in it."""
    paths = list(backups_folder(folder).glob("*.sqlite"))
    with suppress(OSError):
        paths.append(Path(os.fsdecode((folder / _LAST_MANUAL_BACKUP).read_bytes())))
    paths = sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime)
    return next(filter(holds_groups, paths), None)


def set_side_files_aside(database: Path, kept: Path) -> None:
    """Move the database's SQLite side files next to `kept`.

    They may hold the last entries, and SQLite would apply them to the next file of that name.
    """
    for end in SIDE_FILES:
        if (file := Path(f"{database}{end}")).exists():
            shutil.move(file, f"{kept}{end}")
