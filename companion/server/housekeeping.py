"""The server's background tasks: the daily backup, and cleaning up after killed work.

A thread checks which tasks are due, and runs each in its own process so that no table waits:
python -m companion.server.housekeeping TASK FOLDER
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

_CHECK_EVERY_SECONDS = 10


class _Task(NamedTuple):
    is_due: Callable[[Path], bool]
    do: Callable[[Path], None]
    cooldown_seconds: int
    """The wait before running it again. It may still be due, if it failed or found no change."""

    failure: str


_TASKS = {
    "clear": _Task(
        lambda _folder: leases.any_dead(),
        lambda _folder: leases.clear_dead(),
        60,
        _("An interrupted import was not cleared away."),
    ),
    "backup": _Task(
        lambda folder: daily.is_due(db.engine.url, folder),
        lambda folder: daily.back_up(db.engine.url, folder),
        3600,
        _("The daily backup failed."),
    ),
}


def start(app: Flask) -> None:
    """Delete leftover temporary files, and start the thread that runs the background tasks.

    Call this once for a server, however many workers it has.
    """
    folder = Path(app.instance_path)
    clear_leftovers(folder)
    clear_leftovers(locations.backups_folder(folder))
    threading.Thread(target=_run_due_tasks, args=[app, folder], daemon=True).start()


def _run_due_tasks(app: Flask, folder: Path) -> None:
    not_before = dict.fromkeys(_TASKS, 0.0)
    while True:
        for name, task in _TASKS.items():
            # A database that is down may be back by the next check.
            with suppress(SQLAlchemyError, OSError):
                with app.app_context():
                    due = time.monotonic() >= not_before[name] and task.is_due(folder)
                if due:
                    not_before[name] = time.monotonic() + task.cooldown_seconds
                    _run_in_subprocess(name, folder)
        time.sleep(_CHECK_EVERY_SECONDS)


def _run_in_subprocess(name: str, folder: Path) -> None:
    command = [sys.executable, "-P", "-m", __name__, name, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.wait()


def _end_with_server() -> None:
    """Exit this process when the server does, so that no orphan can block a restore.

    The pipe on standard input closes even if the server is killed.
    """
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main(task: _Task, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    try:
        connect(app := Flask("companion"), folder)
        with app.app_context():
            task.do(folder)
    except Refusal as refusal:
        sys.exit(f"{task.failure} {explain(refusal)}")
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        sys.exit(f"{task.failure} {getattr(error, 'orig', error)}")


if __name__ == "__main__":
    _main(_TASKS[sys.argv[1]], Path(sys.argv[2]))
