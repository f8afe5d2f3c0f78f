import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from flask import Flask, before_render_template, template_rendered
from hypothesis import HealthCheck, settings
from sqlalchemy import event

from companion.server.serving import tune_garbage_collector
from companion.store.db.engines import sqlite_url
from companion.store.db.notifications import OpenStreams
from companion.store.db.session import db
from companion.store.db.upgrading import upgrade
from companion.web.app import create_app
from companion.web.http import limits
from companion.web.pages.files import jobs
from tests.support import commands, forks
from tests.support.databases import new_postgres, put_back
from tests.support.phones import Phone
from tests.support.servers import Server
from tests.support.shortcuts import Shortcuts
from tests.support.worked_games import CLASSIC

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("postgres") and "engine" in metafunc.fixturenames:
        engines = ["sqlite", "postgres"] if "TEST_POSTGRES_URL" in os.environ else ["sqlite"]
        metafunc.parametrize("engine", engines)


def pytest_collection_finish():
    tune_garbage_collector()


def pytest_xdist_auto_num_workers():
    """Use one more worker than there are cores, since browser tests spend some time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def engine():
    """A test that is marked `postgres` runs on that too."""
    return "sqlite"


@pytest.fixture(autouse=True)
def _no_real_data(monkeypatch, tmp_path):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.delenv("COMPANION_SECRET_KEY", raising=False)


@pytest.fixture(scope="session", autouse=True)
def _quick_starts(tmp_path_factory):
    """Jobs are forked, and the apps of all workers and forks share the compiled templates."""
    own = tmp_path_factory.getbasetemp()
    compiled = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "templates"
    compiled.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "subprocess", forks)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": forks.CompiledTemplates(compiled)})
        yield


@pytest.fixture
def empty_database(engine, monkeypatch):
    """The URL of a PostgreSQL database without any schema, or None for the SQLite file."""
    if engine == "sqlite":
        yield None
        return
    with new_postgres() as url:
        monkeypatch.setenv("COMPANION_DATABASE_URL", url)
        yield url


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A data folder to copy, which is far quicker than migrating."""
    folder = tmp_path_factory.mktemp("migrated")
    upgrade(sqlite_url(folder / "companion.sqlite"), folder)
    return folder


@pytest.fixture
def database(migrated, empty_database, tmp_path):
    """The same, ready for commands and servers."""
    if not empty_database:
        shutil.copytree(migrated, tmp_path / "data")
    return empty_database


@pytest.fixture(scope="session")
def app_on(tmp_path_factory):
    """One app for each engine. A new one would compile its routes, templates and SQL again."""

    @cache
    def app_on(engine):
        with pytest.MonkeyPatch.context() as patch:
            url = stack.enter_context(new_postgres()) if engine == "postgres" else ""
            patch.setenv("COMPANION_DATABASE_URL", url)
            app = create_app(tmp_path_factory.mktemp(engine))
        return app, url

    with ExitStack() as stack:
        yield app_on


@pytest.fixture
def app(app_on, engine, pads_rendered, monkeypatch):
    """With nothing stored, counted or configured by the tests before. Commands use its data."""
    app, url = app_on(engine)
    put_back(app, {})
    shutil.rmtree(f"{app.instance_path}/jobs", ignore_errors=True)
    limits.set_up(app)
    app.extensions["streams"] = OpenStreams()
    monkeypatch.setenv("COMPANION_DATA", app.instance_path)
    monkeypatch.setenv("COMPANION_DATABASE_URL", url)
    app.config.update(TESTING=True, PUBLIC_URL=None, NETWORK_URL=lambda: None, INVITE_ONLY=False)
    commands.lend_engine(app, monkeypatch)
    return app


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, since starting one is slow. Each test founds its own group."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def shortcut(app):
    """Takes steps that many tests begin with, such as playing a game, far quicker than by taps."""
    return Shortcuts(app).take


@pytest.fixture
def host(app, shortcut):
    """On the pad of a new classic game for Ana, Ben, Chloé and Dev."""
    return shortcut(Phone.start, Phone(app))


@pytest.fixture
def ben(app, host, shortcut):
    return shortcut(lambda ben, host: ben.join(host, "Ben"), Phone(app), host)


@pytest.fixture
def group_id(host):
    return host.group_id


@pytest.fixture
def club(host, shortcut):
    """The host of a group called Club, on the pad of its one finished game."""

    def play_and_name(host):
        table = host.play(CLASSIC).table
        return host.open("/").follow("Group").tap("Save", name="Club").open(table)

    return shortcut(play_and_name, host)


@pytest.fixture
def pads_rendered(app_on, engine):
    """For each pad, the queries made while it was rendered. There must be none."""
    app, _ = app_on(engine)
    pads, rendering = [], []

    def begin(_app, template, **_):
        if template.name.endswith("/pad.html"):
            pads.append([])
            rendering.append(pads[-1])

    def end(_app, **_):
        rendering.clear()

    def query(statement, **_):
        for queries in rendering:
            queries.append(statement)

    with app.app_context():
        connections = db.engine
    event.listen(connections, "before_cursor_execute", query, named=True)
    with before_render_template.connected_to(begin, app), template_rendered.connected_to(end, app):
        yield pads
    event.remove(connections, "before_cursor_execute", query)
    assert not any(pads)
