"""The process that does a job: python -m companion.web.pages.files.worker FOLDER"""

import gc
import sqlite3
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from companion.exchange import formats, importing
from companion.exchange.contents import Remarks
from companion.exchange.formats import export
from companion.games.refusal import Refusal
from companion.messages.catalogues import set_up_translations, using_language
from companion.messages.formats import decimal_comma
from companion.messages.storage import cause_of
from companion.store.db.session import connect
from companion.store.groups.access import roles
from companion.web.pages.files import answers, reports
from companion.web.pages.files.job_status import ImportReport, JobStatus
from companion.web.pages.files.jobs import Job, failure_of

_PROGRESS_EVERY_SECONDS = 0.3


def work(job: Job, token: str) -> None:
    """Do the job's current task, and write how it ended into its status."""
    status, remarks, report, failure = job.status, Remarks(), None, None
    try:
        if status.task == "export":
            _export(job, status, token)
        else:
            report = _import(job, status, token, remarks)
    except Refusal as refusal:
        failure = failure_of(refusal)
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        job.file.unlink(missing_ok=True)  # On a full disk, this makes room for the status.
        failure = failure_of(Refusal(cause_of(error)))
    sheet = (
        reports.sheet_view(remarks.sheet) if remarks.sheet and status.task == "preview" else None
    )
    job.update(running=False, report=report, error=failure, sheet=sheet)


def _export(job: Job, status: JobStatus, token: str) -> None:
    """Write the group's export into the job's file."""
    group = roles.require_member(token, status.group_id).group
    with job.file.open("wb") as file:
        file.writelines(export(group, status.format, decimal_comma()))


def _import(job: Job, status: JobStatus, token: str, remarks: Remarks) -> ImportReport:
    """Preview or import the job's file, as its task says, and return the report."""
    with job.file.open("rb") as file:
        contents = formats.read(file, remarks, answers.choices_in(status.answers))
    contents = replace(
        contents, name=status.name, same_players=answers.same_players_in(status.answers)
    )
    if status.task == "import":
        job.file.unlink()  # The file takes up space, and may hold data that we should not keep.
    group = roles.require_host(token, status.group_id).group if status.group_id else None
    if status.task == "preview":
        report = importing.preview(contents, group, _progress(job))
    elif group:
        report = importing.import_into_group(contents, group, _progress(job))
    else:
        group, report = importing.import_as_new_group(contents, None, _progress(job), token)
    return reports.import_report(contents, group, report, remarks)


def _progress(job: Job) -> importing.Progress:
    """Return a callback that writes the count of games to the job's status a few times a second."""
    told_at = time.monotonic()

    def tell(games: int) -> None:
        nonlocal told_at
        if time.monotonic() - told_at > _PROGRESS_EVERY_SECONDS:
            job.update(games=games)
            told_at = time.monotonic()

    return tell


def _main(job: Job) -> None:
    """Read the phone's token from standard input, connect to the database, and do the job."""
    token, app = sys.stdin.read(), Flask("companion")
    connect(app, job.folder.parents[1])
    set_up_translations(app)
    with app.app_context(), using_language(job.status.locale):
        work(job, token)


if __name__ == "__main__":
    gc.freeze()  # The objects loaded so far are never freed, so need not be scanned for garbage.
    own = Job(Path(sys.argv[1]))
    # Ctrl-C in the server's terminal reaches this process too.
    with suppress(KeyboardInterrupt), own.liveness_lock("worker"):
        _main(own)
