"""What a server sees to by itself: the daily backup, and clearing up after killed work.

A thread looks out for chores, and a process of its own does each, so that no table waits:
python -m companion.server.housekeeping CHORE FOLDER
"""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flask import Flask
from flask_babel import gettext as _
from sqlalchemy.exc import SQLAlchemyError

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.atomic_files import clear_leftovers
from companion.store.db.backups import daily, locations
from companion.store.db.session import connect, db
from companion.store.imports import leases

_LOOK_EVERY_SECONDS = 10


class _Chore(NamedTuple):
    is_due: Callable[[Path], bool]
    do: Callable[[Path], None]
    rest_seconds: int
    """Before the next try, since it may still be due: it failed, or nothing had changed."""

    failure: str


_CHORES = {
    "clear": _Chore(
        lambda _folder: leases.any_dead(),
        lambda _folder: leases.clear_dead(),
        60,
        _("An interrupted import was not cleared away."),
    ),
    "backup": _Chore(
        lambda folder: daily.is_due(db.engine.url, folder),
        lambda folder: daily.back_up(db.engine.url, folder),
        3600,
        _("The daily backup failed."),
    ),
}


def start(app: Flask) -> None:
    """Once for a server, however many workers it has."""
    folder = Path(app.instance_path)
    clear_leftovers(folder)
    clear_leftovers(locations.of(folder))
    threading.Thread(target=_look_out, args=[app, folder], daemon=True).start()


def _look_out(app: Flask, folder: Path) -> None:
    resting_until = dict.fromkeys(_CHORES, 0.0)
    while True:
        for name, chore in _CHORES.items():
            # A database that is down may be back by the next look.
            with suppress(SQLAlchemyError, OSError):
                with app.app_context():
                    due = time.monotonic() >= resting_until[name] and chore.is_due(folder)
                if due:
                    resting_until[name] = time.monotonic() + chore.rest_seconds
                    _run_apart(name, folder)
        time.sleep(_LOOK_EVERY_SECONDS)


def _run_apart(name: str, folder: Path) -> None:
    command = [sys.executable, "-P", "-m", __name__, name, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.wait()


def _end_with_server() -> None:
    """The pipe closes even if the server is killed. No orphan may stand in a restore's way."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main(chore: _Chore, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    try:
        connect(app := Flask("companion"), folder)
        with app.app_context():
            chore.do(folder)
    except Refusal as refusal:
        sys.exit(f"{chore.failure} {explain(refusal)}")
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        sys.exit(f"{chore.failure} {getattr(error, 'orig', error)}")


if __name__ == "__main__":
    _main(_CHORES[sys.argv[1]], Path(sys.argv[2]))
