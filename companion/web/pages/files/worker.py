"""The process that does a job: python -m companion.web.pages.files.worker FOLDER"""

import gc
import sqlite3
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from companion.exchange import formats, importing
from companion.exchange.contents import Remarks
from companion.exchange.formats import export
from companion.games.refusal import Refusal
from companion.messages.catalogues import speaking, translate
from companion.messages.formats import decimal_comma
from companion.messages.refusals import explain
from companion.messages.storage import cause_of
from companion.store.db.models import Group
from companion.store.db.session import connect
from companion.store.groups.access import roles
from companion.web.pages.files.jobs import Job

_SHOWN = 50
_TELL_EVERY_SECONDS = 0.3


def work(job: Job, token: str) -> dict[str, Any]:
    order = job.status
    try:
        if order["task"] != "export":
            return _import(job, order, token)
        group = roles.require_member(token, order["group_id"]).group
        with job.file.open("wb") as file:
            file.writelines(export(group, order["format"], decimal_comma()))
        return {}
    except Refusal as refusal:
        sheets = refusal.details.get("sheets")
        return {"error": explain(refusal), "code": refusal.code, "sheets": sheets}
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        job.file.unlink(missing_ok=True)  # Which may make the room to say so.
        return {"error": explain(Refusal(code := cause_of(error))), "code": code}


def _import(job: Job, order: dict[str, Any], token: str) -> dict[str, Any]:
    remarks, progress = Remarks(), _progress(job)
    with job.file.open("rb") as file:
        choices = formats.chosen(*map(order["answers"].get, ("dates", "date", "encoding", "sheet")))
        contents = formats.read(file, remarks, choices)
    if order["task"] == "import":
        job.file.unlink()  # It may hold much that is not ours to keep, and takes up room.
    group: Group | None = order["group_id"] and roles.require_host(token, order["group_id"]).group
    if order["task"] == "preview":
        report = importing.preview(contents, group, progress)
    elif group:
        report = importing.bring_in(contents, group, progress)
    else:
        group, report = importing.found_group(contents, None, progress, token)
    warnings = report.warnings + remarks.warnings
    return {
        "into": group and group.id,
        "kind": contents.format,
        "undated": remarks.undated,
        "names": list(islice(dict.fromkeys(n for g in report.games for n in g["players"]), _SHOWN)),
        "total": len(report.games),
        "added": report.added,
        "known": report.known,
        "skipped": remarks.other_games,
        "new_players": report.new_players[:_SHOWN],
        "first_games": sorted(report.games, key=lambda game: game["known"])[:_SHOWN],
        "warnings": [explain(warning) for warning in warnings[:_SHOWN]],
        "more_warnings": max(len(warnings) - _SHOWN, 0) + remarks.more_warnings,
    }


def _progress(job: Job) -> importing.Progress:
    told_at = time.monotonic()

    def tell(games: int) -> None:
        nonlocal told_at
        if time.monotonic() - told_at > _TELL_EVERY_SECONDS:
            job.update(games=games)
            told_at = time.monotonic()

    return tell


def _main(job: Job) -> None:
    token, app = sys.stdin.read(), Flask("companion")
    connect(app, job.folder.parents[1])
    translate(app)
    with app.app_context(), speaking(job.status["locale"]):
        job.update(**work(job, token), running=False)


if __name__ == "__main__":
    gc.freeze()  # What is loaded by now stays, and need not be searched for garbage.
    own = Job(Path(sys.argv[1]))
    with (
        suppress(KeyboardInterrupt),
        own.liveness_lock("worker"),
    ):  # The server's Ctrl-C is ours too.
        _main(own)
