"""Where backups are kept: in backups/ in the data folder, or wherever a person put one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion.store.atomic_files import SIDE_FILES
from companion.store.dates import now
from companion.store.db.backups.copies import holds_groups

MOMENT = "%Y-%m-%dT%H%M%S.%fZ"
_BY_HAND = "last_backup"


def of(folder: Path) -> Path:
    return folder / "backups"


def new_path(folder: Path, occasion: str) -> Path:
    of(folder).mkdir(parents=True, exist_ok=True)
    return of(folder) / f"{now():{MOMENT}}-{occasion}.sqlite"


def note_made_by_hand(folder: Path, path: Path) -> None:
    with suppress(OSError):  # The backup itself is made, and a full disk is a reason to make one.
        (folder / _BY_HAND).write_bytes(os.fsencode(path.resolve()))


def latest(folder: Path) -> Path | None:
    """Of those that are worth restoring."""
    paths = list(of(folder).glob("*.sqlite"))
    with suppress(OSError):
        paths.append(Path(os.fsdecode((folder / _BY_HAND).read_bytes())))
    paths = sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime)
    return next(filter(holds_groups, paths), None)


def set_side_files_aside(database: Path, kept: Path) -> None:
    """They may hold the last entries, and SQLite would apply them to the next file of that name."""
    for end in SIDE_FILES:
        if (file := Path(f"{database}{end}")).exists():
            shutil.move(file, f"{kept}{end}")
