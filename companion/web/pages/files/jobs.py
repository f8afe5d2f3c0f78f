"""Work on a file, done by another process. All that is known of it lies in its folder."""

import json
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from flask import current_app
from flask_babel import get_locale

from companion.store.db.backups import draft_in
from companion.store.errors import NotFound, TooMany
from companion.store.tokens import digest, new_id

_MOST_RUNNING = 2
_MOST_KEPT = 20
_KEPT_SECONDS = 3600
_SILENT_SECONDS = 300


@dataclass(frozen=True)
class Job:
    folder: Path

    @classmethod
    def new(cls, token: str, **order: Any) -> Self:
        _check_room()
        _tidy()
        job = cls(_jobs_folder() / new_id())
        job.folder.mkdir(mode=0o700, parents=True)
        job._write({"owner": digest(token), "running": False, **order})
        return job

    @classmethod
    def find(cls, job_id: str, token: str) -> Self:
        job = cls(_jobs_folder() / job_id)
        if not re.fullmatch("[0-9a-f]+", job_id) or job.status.get("owner") != digest(token):
            raise NotFound("no_such_job")
        return job

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def file(self) -> Path:
        """What was uploaded, or what is to be downloaded."""
        return self.folder / "file"

    @property
    def age(self) -> float:
        try:
            return time.time() - self.folder.stat().st_mtime
        except FileNotFoundError:
            return 0

    @property
    def status(self) -> dict[str, Any]:
        try:
            status: dict[str, Any] = json.loads((self.folder / "status").read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        if status["running"] and self.age > _SILENT_SECONDS:
            return status | {"running": False, "stopped": True}
        return status

    def update(self, **facts: Any) -> None:
        self._write(self.status | facts)

    def start(self, task: str, token: str, dates: str = "") -> None:
        """Once: a double tap finds the step taken."""
        step = self.folder / f"{task}-{dates}"
        if not step.exists():
            _check_room()
        with suppress(FileExistsError):
            step.touch(exist_ok=False)
            order = {"task": task, "dates": dates, "locale": str(get_locale())}
            self.update(**order, running=True, games=0, error=None)
            threading.Thread(target=self._run, args=[token], daemon=True).start()

    def _run(self, token: str) -> None:
        command = [sys.executable, "-P", "-m", "companion.web.pages.files.worker", str(self.folder)]
        step = self.status
        # The token goes by a pipe, since anybody on the machine can read a command line.
        if subprocess.run(command, input=token, text=True, check=False).returncode:
            with suppress(OSError):
                self._write(step | {"running": False, "stopped": True})

    def _write(self, status: dict[str, Any]) -> None:
        with draft_in(self.folder) as draft:
            draft.write_text(json.dumps(status), "utf-8")
            draft.replace(self.folder / "status")


def forget_group(group_id: str) -> None:
    for job in _every_job():
        if job.status.get("group_id") == group_id:
            shutil.rmtree(job.folder, ignore_errors=True)


def _jobs_folder() -> Path:
    return Path(current_app.instance_path) / "jobs"


def _every_job() -> list[Job]:
    return sorted(map(Job, _jobs_folder().glob("*")), key=lambda job: job.age)


def _check_room() -> None:
    if sum(job.status.get("running", False) for job in _every_job()) >= _MOST_RUNNING:
        raise TooMany("too_many_jobs", seconds=60)


def _tidy() -> None:
    for position, job in enumerate(_every_job(), 1):
        if (position >= _MOST_KEPT or job.age > _KEPT_SECONDS) and not job.status.get("running"):
            shutil.rmtree(job.folder, ignore_errors=True)
