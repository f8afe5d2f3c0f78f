"""Work on a file, done by another process. All that is known of it lies in its folder."""

import io
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self, TypeVar

from filelock import BaseFileLock, FileLock
from flask import current_app

from companion.messages.catalogues import language
from companion.store.atomic_files import temporary_file_in
from companion.store.db import disk_space
from companion.store.errors import NotFound, TooMany
from companion.store.locks import is_held
from companion.store.tokens import digest, new_id

_MOST_RUNNING = 2
_MOST_KEPT = 20
_KEPT_SECONDS = 3600
_ATTENDANTS = ("server", "worker")
_TRIES = 100

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Job:
    folder: Path

    @classmethod
    def new(cls, token: str, upload: IO[bytes] | None, **order: Any) -> Self:
        _check_not_busy()
        _tidy()
        disk_space.check(
            Path(current_app.instance_path), upload.seek(0, io.SEEK_END) if upload else 0
        )
        job = cls(_jobs_folder() / new_id())
        job.folder.mkdir(mode=0o700, parents=True)
        try:
            job._write({"owner": digest(token), "running": False, **order})
            if upload:
                upload.seek(0)
                with job.file.open("wb") as file:
                    shutil.copyfileobj(upload, file)
        except OSError:
            shutil.rmtree(job.folder, ignore_errors=True)
            raise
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
        status = self._read()
        if not status.get("running") or any(is_held(self.folder / who) for who in _ATTENDANTS):
            return status
        status = self._read()  # It may have finished just now.
        return status | {"running": False, "stopped": True} if status.get("running") else status

    def liveness_lock(self, who: str) -> BaseFileLock:
        """The server and the worker each hold one. Running work with neither was killed."""
        # Another thread lets go of it. Without a timeout, filelock takes that for a deadlock.
        return FileLock(self.folder / who, timeout=60, thread_local=False)

    def update(self, **facts: Any) -> None:
        self._write(self._read() | facts)

    def start(self, task: str, token: str, answers: Mapping[str, str] = {}) -> None:
        """Once: a double tap finds the step taken. The `answers` add to any earlier ones."""
        status = self._read()
        answers = {**status.get("answers", {}), **answers}
        is_new = (task, answers) != (status.get("task"), status.get("answers"))
        steps = status.get("steps", 0) + is_new
        step = self.folder / f"step-{steps}"
        if not step.exists():
            _check_not_busy()
        with suppress(FileExistsError), ExitStack() as attending:
            step.touch(exist_ok=False)
            attending.enter_context(self.liveness_lock("server"))
            order = {"task": task, "answers": answers, "steps": steps, "locale": language()}
            self.update(**order, running=True, games=0, error=None)
            arguments = token, attending.pop_all()
            threading.Thread(target=self._run, args=arguments, daemon=True).start()

    def _run(self, token: str, attending: ExitStack) -> None:
        command = [sys.executable, "-P", "-m", "companion.web.pages.files.worker", str(self.folder)]
        with attending:
            # The token goes by a pipe, since anybody on the machine can read a command line.
            subprocess.run(command, input=token, text=True, check=False)

    def _read(self) -> dict[str, Any]:
        try:
            status: dict[str, Any] = json.loads(_patiently((self.folder / "status").read_bytes))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        return status

    def _write(self, status: dict[str, Any]) -> None:
        with temporary_file_in(self.folder) as temporary:
            temporary.write_text(json.dumps(status), "utf-8")
            _patiently(lambda: temporary.replace(self.folder / "status"))


def _patiently(action: Callable[[], _Result]) -> _Result:
    """Windows refuses to replace a file that is being read, and to read one being replaced."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()


def forget_group(group_id: str) -> None:
    for job in _every_job():
        if job.status.get("group_id") == group_id:
            shutil.rmtree(job.folder, ignore_errors=True)


def _jobs_folder() -> Path:
    return Path(current_app.instance_path) / "jobs"


def _every_job() -> list[Job]:
    return sorted(map(Job, _jobs_folder().glob("*")), key=lambda job: job.age)


def _check_not_busy() -> None:
    if sum(job.status.get("running", False) for job in _every_job()) >= _MOST_RUNNING:
        raise TooMany("too_many_jobs", seconds=60)


def _tidy() -> None:
    for position, job in enumerate(_every_job(), 1):
        if (position >= _MOST_KEPT or job.age > _KEPT_SECONDS) and not job.status.get("running"):
            shutil.rmtree(job.folder, ignore_errors=True)
