"""The pages for importing and exporting files."""

import io
from functools import partial
from typing import IO

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug import Response
from wtforms import StringField

from companion.exchange import formats
from companion.exchange.formats import FORMATS, export
from companion.exchange.limits import LARGEST_FILE
from companion.games.refusal import Refusal
from companion.messages.columns import role_names
from companion.messages.formats import decimal_comma
from companion.messages.refusals import explain
from companion.messages.storage import cause_of
from companion.store.dates import now, to_local_time
from companion.store.db.models import Device, Group
from companion.store.errors import DiskFull, NotFound
from companion.store.groups import founding
from companion.store.groups.access import roles
from companion.store.imports import undoing
from companion.store.ledger.history import listing
from companion.web.http import limits, phone
from companion.web.http.errors import refused, status_of
from companion.web.http.forms import Form, choice_field, id_field
from companion.web.pages.files import answers
from companion.web.pages.files.jobs import Job

pages = Blueprint("files", __name__)

UPLOADS = {"/import": LARGEST_FILE + 64 * 1024}
"""The paths that take a large body, each with its limit in bytes: a file plus its form."""

_MOST_GAMES_WITHOUT_JOB = 200

ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "cp1252": "Français, English (Windows-1252)",
    "mac_roman": "Français, English (Mac Roman)",
    "cp850": "Français, English (DOS 850)",
    "cp932": "日本語 (Shift JIS)",
    "euc_jp": "日本語 (EUC-JP)",
    "cp1250": "Polski, Čeština (Windows-1250)",
    "cp1251": "Русский (Windows-1251)",
    "cp1253": "Ελληνικά (Windows-1253)",
    "cp1254": "Türkçe (Windows-1254)",
    "gb18030": "简体中文 (GB 18030)",
    "cp950": "繁體中文 (Big5)",
    "cp949": "한국어 (Windows-949)",
}

_OWN = "own"
"""Stands for the group that the phone hosts when the games are stored, or a new one if none."""


class UploadForm(Form):
    group = id_field()
    """The id of the group to import into, or _OWN, or empty for a new group."""

    file = FileField()


class StepForm(Form):
    """Answers to questions about the file. Posting no answers accepts the preview."""

    dates = choice_field(formats.DAY_FIRST)
    date = StringField(default="")
    encoding = choice_field(ENCODINGS)
    sheet = StringField(default="")


def allow_uploads() -> None:
    """Allow a larger body on the upload paths, and refuse a file that is too large.

    This must run before anything reads the form.
    """
    if request.path in UPLOADS:
        request.max_content_length = UPLOADS[request.path]
        if (request.content_length or 0) > UPLOADS[request.path]:
            raise formats.too_large()


@pages.errorhandler(OSError)
def disk_failed(error: OSError) -> Response:
    """Answer a disk error with a refusal.

    Even reading the form can raise one, because a large upload is spooled to disk.
    """
    return refused(DiskFull(cause_of(error)))


@pages.get("/groups/<group_id>/files")
@pages.get("/import")
def show(group_id: str | None = None) -> str:
    """Show the page for importing and exporting files."""
    if group_id:
        return _render(roles.require_member(phone.token(), group_id), group_id)
    into = "" if request.args.get("group") == "new" else _OWN
    host = _importer(into)
    return _render(host, host.group_id if host else into)


@pages.post("/import")
def upload() -> ResponseReturnValue:
    """Store an uploaded file as a job, start its preview, and redirect to the job's page."""
    form = UploadForm.posted()
    host = _importer(into := form.group.data or "")
    try:
        if not form.file.data:
            raise Refusal("no_file")
        job = _new_job(host, form.file.data.stream, name=form.file.data.filename[:200], wanted=into)
    except Refusal as refusal:
        return _render(host, into, explain(refusal)), status_of(refusal)
    job.start("preview", phone.token())
    return redirect(url_for(".show_job", job_id=job.id), 303)


@pages.get(f"/groups/<group_id>/export/<any({', '.join(FORMATS)}):format>")
def download(group_id: str, format: str) -> ResponseReturnValue:
    """Send a small group's export at once, or start a job for a large one and redirect to it."""
    device = _exporter(group_id, format)
    if listing.count(group_id) <= _MOST_GAMES_WITHOUT_JOB:
        content = b"".join(export(device.group, format, decimal_comma()))
        return _attachment(device.group, format, content)
    job = _new_job(device, None, format=format)
    job.start("export", phone.token())
    return redirect(url_for(".show_job", job_id=job.id), 303)


@pages.get("/jobs/<job_id>")
def show_job(job_id: str) -> str:
    """Show a job's progress, question, preview or outcome."""
    status = Job.find(job_id, phone.token()).status
    device = status.group_id and roles.require_member(phone.token(), status.group_id)
    return render_template(
        "pages/files/job.html",
        job_id=job_id,
        job=status,
        device=device,
        encodings=ENCODINGS,
        roles=role_names(),
    )


@pages.post("/jobs/<job_id>")
def continue_job(job_id: str) -> ResponseReturnValue:
    """Preview an import again with the posted answers, or start it if no answers were posted.

    It starts only once every question about the sheet has been answered.
    """
    job = Job.find(job_id, phone.token())
    status = job.status
    new = {field.name: field.data for field in StepForm.posted() if field.data}
    new |= answers.about_the_reading(request.form, status)
    if status.task == "preview" and not status.running:
        if status.wanted == _OWN and not status.group_id and (host := _importer(_OWN)):
            job.update(group_id=host.group_id)
        if new or "again" in request.form:
            job.start(
                "preview", phone.token(), answers.still_true(status.answers, new, status) | new
            )
        elif status.report and not (status.error or (status.sheet and status.sheet.questions)):
            job.start("import", phone.token())
    return redirect(url_for(".show_job", job_id=job_id), 303)


@pages.get("/jobs/<job_id>/file")
def download_job_file(job_id: str) -> ResponseReturnValue:
    """Send the file that a finished export job made."""
    job = Job.find(job_id, phone.token())
    status = job.status
    if status.task != "export" or status.running or status.error:
        raise NotFound("no_such_job")
    device = _exporter(status.group_id or "", status.format)
    return _attachment(device.group, status.format, job.file.read_bytes())


def _importer(into: str) -> Device | None:
    """Return this phone's host device in the group to import into, or None for a new group.

    Refuse if the phone does not host that group, or may not start a new one.
    """
    if into not in ("", _OWN):
        return roles.require_host(phone.token(), into)
    if not (host := phone.current_host() if into else None):
        founding.check_open()
    return host


def _exporter(group_id: str, format: str) -> Device:
    """Return this phone's device in the group, or refuse if it may not export in this format.

    An archive includes the deleted games, which only a host may see.
    """
    return (roles.require_host if format == "archive" else roles.require_member)(
        phone.token(), group_id
    )


def _new_job(device: Device | None, upload: IO[bytes] | None, **fields: str) -> Job:
    """Create a job for this phone, counting it against the rate limit on files."""
    group_id = device.group_id if device else None
    limits.check_and_count("files", group_id)
    return Job.new(phone.token(), upload, group_id=group_id, **fields)


def _attachment(group: Group, format: str, content: bytes) -> Response:
    """Return the content as a download that is named after the group and today's date."""
    stem = "".join(c if c.isalnum() else "-" for c in group.name or "").strip("-") or "companion"
    name = f"{stem}-{now().astimezone():%Y-%m-%d}{FORMATS[format].suffix}"
    response = send_file(io.BytesIO(), FORMATS[format].media_type, True, name, conditional=False)
    response.set_data(content)  # If it were streamed, a slow phone would hold a thread.
    return response


def _render(device: Device | None, into: str, notice: str | None = None) -> str:
    """Render the page for files. `into` says which group an upload would go to."""
    return render_template(
        "pages/files/index.html",
        device=device,
        into=into,
        others=[host.group for host in roles.hosts_of(phone.token()) if host is not device],
        imports=(imports := undoing.imports_of(device.group_id) if device and device.host else []),
        games_left=undoing.games_by_import(imports[0].group_id) if imports else {},
        local=partial(
            to_local_time, zone=listing.usual_time_zone(device.group_id) if device else None
        ),
        notice=notice,
        largest=LARGEST_FILE,
        too_large=explain(formats.too_large()),
    )
