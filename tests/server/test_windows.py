"""Windows' ways, simulated. No test has run on Windows itself."""

import asyncio
import mimetypes
import socket
import subprocess
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from companion.server import serving, windows
from companion.store import dates
from companion.web.app import create_app
from companion.web.pages.files.jobs import Job
from tests.support.phones import Phone
from tests.support.servers import COMMAND, environment

WINDOWS = SimpleNamespace(platform="win32")


def test_scripts_keep_their_type_whatever_the_registry_says(database, tmp_path):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    client = create_app(tmp_path / "data").test_client()
    paths = (
        "/service-worker.js",
        "/static/js/phone.js",
        "/assets/x/css/base.css",
        "/static/art.svg",
    )
    types = [client.get(path).mimetype for path in paths]
    assert types == ["text/javascript", "text/javascript", "text/css", "image/svg+xml"]


def test_a_name_that_the_output_cannot_hold_is_escaped(app):
    Phone(app).start(["Chloé", "さくら"])
    settings = environment(COMPANION_DATA=app.instance_path, PYTHONIOENCODING="cp1252")
    listed = subprocess.run([*COMMAND, "groups"], env=settings, capture_output=True, check=True)
    assert listed.stdout.decode("cp1252").endswith("Chloé, \\u3055\\u304f\\u3089\n")


@pytest.mark.parametrize("mended", [False, True])
def test_a_reset_during_accept_leaves_the_listener_open(mended):
    """On asyncio's own loop, with a stand-in for the part that only Windows has."""
    reset = OSError(22, "The specified network name is no longer available")
    reset.winerror = 64
    proactor = Mock(recv=lambda *_: loop.create_future())
    loop = BaseProactorEventLoop(proactor)
    accepts = [loop.create_future(), loop.create_future()]
    accepts[0].set_exception(reset)
    proactor.accept = accept = Mock(side_effect=accepts)
    if mended:
        windows.with_accept_retry(proactor)
    loop._process_events = lambda _: None
    loop.set_exception_handler(lambda *_: None)

    def run(seconds):
        with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread.
            apart.submit(loop.run_until_complete, asyncio.sleep(seconds)).result()

    with socket.socket() as listener:
        loop._start_serving(asyncio.Protocol, listener)
        run(0.01)
        assert (listener.fileno() != -1, accept.call_count) == (mended, 1 + mended)
    accepts[1].cancel()
    run(0)
    loop.close()


def test_a_worker_holds_fewer_streams_than_select_can_watch(monkeypatch):
    monkeypatch.setattr(serving, "sys", WINDOWS)
    monkeypatch.setattr(serving.multiprocessing, "parent_process", lambda: "the supervisor")
    assert 0 < serving._stream_limit() < 512


@pytest.mark.parametrize("call", ["replace", "read_bytes"])
def test_a_jobs_status_outlasts_a_moment_in_which_its_file_is_in_use(tmp_path, monkeypatch, call):
    job, real, refusals = Job(tmp_path), getattr(Path, call), [PermissionError] * 2

    def in_use(*arguments):
        if refusals:
            raise refusals.pop()
        return real(*arguments)

    job.update(games=1)
    monkeypatch.setattr(Path, call, in_use)
    job.update(steps=2)
    assert (job.status.games, job.status.steps, refusals) == (1, 2, [])


def test_a_date_before_1970_does_not_ask_the_system_for_its_local_time(monkeypatch):
    monkeypatch.setattr(dates, "sys", WINDOWS)
    monkeypatch.setattr(dates, "get_localzone_name", lambda: "Asia/Tokyo")
    moment = dates.from_local_time(datetime.fromisoformat("1965-05-01 09:00"), None)
    assert moment == datetime(1965, 5, 1, tzinfo=UTC)
    assert dates.to_local_time(moment, None).hour == 9
