import os

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from companion.store.database import db
from companion.web.app import create_app
from tests.databases import new_postgres
from tests.servers import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_real_data(monkeypatch, tmp_path):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.delenv("COMPANION_SECRET_KEY", raising=False)


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture(params=["sqlite", "postgres"] if "TEST_POSTGRES_URL" in os.environ else ["sqlite"])
def database(request, monkeypatch):
    """The URL of an empty PostgreSQL database, or None for the SQLite file."""
    if request.param == "sqlite":
        yield None
        return
    with new_postgres() as url:
        monkeypatch.setenv("COMPANION_DATABASE_URL", url)
        yield url


@pytest.fixture
def app(tmp_path, database, compiled_templates):
    app = create_app(tmp_path / "data")
    app.jinja_env.bytecode_cache = compiled_templates
    app.testing = True
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, since starting one is slow. Each test founds its own group."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
