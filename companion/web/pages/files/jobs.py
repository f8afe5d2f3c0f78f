"""Jobs: imports and exports that run in another process. Each keeps its state in a folder."""

import io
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
from pydantic import ValidationError

from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.messages.refusals import explain
from companion.store.atomic_files import temporary_file_in
from companion.store.db import disk_space
from companion.store.errors import NotFound, TooMany
from companion.store.locks import is_held
from companion.store.tokens import digest, new_id
from companion.web.pages.files.job_status import Failure, JobStatus, Task

_MOST_RUNNING = 2
_MOST_KEPT = 20
_KEPT_SECONDS = 3600
_PROCESSES = ("server", "worker")
_TRIES = 100

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Job:
    """An import or export, identified by the folder that holds its file, status and locks."""

    folder: Path

    @classmethod
    def new(cls, token: str, upload: IO[bytes] | None, **fields: Any) -> Self:
        """Make a job's folder, with the upload in it. The `fields` are those of its JobStatus."""
        _check_not_busy()
        _delete_old_jobs()
        disk_space.check(
            Path(current_app.instance_path), upload.seek(0, io.SEEK_END) if upload else 0
        )
        job = cls(_jobs_folder() / new_id())
        job.folder.mkdir(mode=0o700, parents=True)
        try:
            job._write(JobStatus(owner=digest(token), **fields))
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
        """Return the job with this id, or raise NotFound unless this phone's token owns it."""
        job = cls(_jobs_folder() / job_id)
        if not re.fullmatch("[0-9a-f]+", job_id) or job.status.owner != digest(token):
            raise NotFound("no_such_job")
        return job

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def file(self) -> Path:
        """The path of the uploaded file, or of the exported file to download."""
        return self.folder / "file"

    @property
    def age(self) -> float:
        """The seconds since the job's folder last changed, or 0 if it is gone."""
        try:
            return time.time() - self.folder.stat().st_mtime
        except FileNotFoundError:
            return 0

    @property
    def status(self) -> JobStatus:
        """The job's stored status, or a failure if its processes were killed while it ran."""
        status = self._read()
        if not status.running or any(is_held(self.folder / who) for who in _PROCESSES):
            return status
        status = self._read()  # It may have finished just now.
        if status.running:
            status.running, status.error = False, failure_of(Refusal("job_stopped"))
        return status

    def liveness_lock(self, who: str) -> BaseFileLock:
        """Return the lock that "server" or "worker" holds while it works on this job.

        If the status says that the job is running and neither lock is held, the job was killed.
        """
        # Another thread releases the lock. Without a timeout, filelock takes that for a deadlock.
        return FileLock(self.folder / who, timeout=60, thread_local=False)

    def update(self, **fields: Any) -> None:
        """Change these fields of the job's status."""
        self._write(JobStatus(**dict(self._read()) | fields))

    def start(self, task: Task, token: str, answers: Mapping[str, str] | None = None) -> None:
        """Start a task in a worker process. Without `answers`, it has the last task's.

        Repeating the latest task with the same answers does nothing, so a double tap starts it
        once.
        """
        status = self._read()
        answers = status.answers if answers is None else dict(answers)
        is_new = (task, answers) != (status.task, status.answers)
        steps = status.steps + is_new
        step = self.folder / f"step-{steps}"
        if not step.exists():
            _check_not_busy()
        with suppress(FileExistsError), ExitStack() as held:
            step.touch(exist_ok=False)
            held.enter_context(self.liveness_lock("server"))
            self.update(
                task=task,
                answers=answers,
                steps=steps,
                locale=language(),
                running=True,
                games=0,
                error=None,
            )
            arguments = token, held.pop_all()
            threading.Thread(target=self._run, args=arguments, daemon=True).start()

    def _run(self, token: str, held: ExitStack) -> None:
        """Run the worker process to its end, and then release the locks in `held`."""
        command = [sys.executable, "-P", "-m", "companion.web.pages.files.worker", str(self.folder)]
        with held:
            # The token goes by a pipe, since anybody on the machine can read a command line.
            subprocess.run(command, input=token, text=True, check=False)

    def _read(self) -> JobStatus:
        """Return the stored status, or one with no owner if it is missing or unreadable."""
        try:
            return JobStatus.model_validate_json(
                _retry_if_locked((self.folder / "status").read_bytes)
            )
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            return JobStatus(owner="")  # It belongs to nobody, and will be tidied away.

    def _write(self, status: JobStatus) -> None:
        """Replace the job's status file atomically."""
        with temporary_file_in(self.folder) as temporary:
            temporary.write_text(status.model_dump_json(), "utf-8")
            _retry_if_locked(lambda: temporary.replace(self.folder / "status"))


def _retry_if_locked(action: Callable[[], _Result]) -> _Result:
    """Call `action`, retrying for about two seconds while it raises PermissionError.

    Windows refuses to replace a file that is being read, and to read one that is being replaced.
    """
    for _ in range(_TRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()


def failure_of(refusal: Refusal) -> Failure:
    """Put a refusal into words, as the reason why a job failed."""
    sheets = refusal.details.get("sheets", [])
    return Failure(
        code=refusal.code, message=explain(refusal), sheets=sheets, row=refusal.details.get("row")
    )


def forget_group(group_id: str) -> None:
    """Delete the folders of all the group's jobs."""
    for job in _every_job():
        if job.status.group_id == group_id:
            shutil.rmtree(job.folder, ignore_errors=True)


def _jobs_folder() -> Path:
    return Path(current_app.instance_path) / "jobs"


def _every_job() -> list[Job]:
    """Return all the jobs, the most recently changed first."""
    return sorted(map(Job, _jobs_folder().glob("*")), key=lambda job: job.age)


def _check_not_busy() -> None:
    """Raise TooMany if no more jobs may run at the moment."""
    if sum(job.status.running for job in _every_job()) >= _MOST_RUNNING:
        raise TooMany("too_many_jobs", seconds=60)


def _delete_old_jobs() -> None:
    """Delete the jobs that are too old or too many, except those that are running."""
    for position, job in enumerate(_every_job(), 1):
        if (position >= _MOST_KEPT or job.age > _KEPT_SECONDS) and not job.status.running:
            shutil.rmtree(job.folder, ignore_errors=True)
