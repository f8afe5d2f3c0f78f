"""A database that is lost must not be taken for one that is yet to be made."""

import shutil

import pytest
from sqlalchemy import text

from companion.server import housekeeping, serving
from companion.store.db.engines import maintenance_connection, sqlite_file
from companion.store.db.folder import database_url
from companion.store.db.session import db
from companion.web.app import create_app
from tests.support.commands import run
from tests.support.databases import new_postgres
from tests.support.sheets import counts, played, sheet

SERVE = ("serve", "--host", "127.0.0.1", "--port", 0)


@pytest.fixture
def folder(database, tmp_path, monkeypatch):
    """With one game. A server on it stops as soon as it has started."""
    monkeypatch.setattr(serving, "serve", lambda *_: None)
    monkeypatch.setattr(housekeeping, "start", lambda _: None)
    counts(sheet(played()))
    return tmp_path / "data"


def empty(folder):
    if file := sqlite_file(url := database_url(folder)):
        file.write_bytes(b"")
    else:
        with maintenance_connection(url) as connection:
            connection.execute(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))


@pytest.mark.postgres
def test_an_emptied_database_stops_every_command_until_it_is_restored(folder, tmp_path):
    run("backup", copy := tmp_path / "copy")
    good = copy.read_bytes()
    empty(folder)
    for command in (SERVE, ("backup", copy), ("groups",)):
        refused = run(*command)
        assert (refused.exit_code, "its database is empty" in refused.stderr) == (1, True)
        assert f"companion restore {copy}\n" in refused.stderr
        assert "--start-afresh" in refused.stderr
    assert copy.read_bytes() == good
    assert run("restore", copy).exit_code == 0
    assert "1 game" in run("groups").stdout


@pytest.mark.postgres
def test_starting_afresh_works_only_after_a_loss_and_the_guard_returns(folder):
    assert "never erases" in run(*SERVE, "--start-afresh").stderr
    assert "1 game" in run("groups").stdout
    empty(folder)
    assert run(*SERVE, "--start-afresh").exit_code == 0
    assert "There are no groups yet" in run("groups").stderr
    empty(folder)
    assert "No backup was found" in run("groups").stderr


def test_a_missing_database_is_noticed_after_its_folder_has_moved(folder, monkeypatch):
    (folder / "companion.sqlite").unlink()
    monkeypatch.setenv("COMPANION_DATA", str(moved := folder.rename(folder.with_name("moved"))))
    assert "its database is missing" in run("groups").stderr
    assert not (moved / "companion.sqlite").exists()


@pytest.mark.parametrize("left", ["companion.sqlite", "secret_key"])
def test_a_folder_from_before_the_marks_is_guarded_too(folder, left):
    shutil.rmtree(folder / "opened")
    (folder / "companion.sqlite").unlink()
    (folder / left).touch()
    assert "has used this data folder before" in run("groups").stderr


def test_the_log_of_a_lost_database_is_kept(folder):
    empty(folder)
    (folder / "companion.sqlite-wal").write_text("The last entries")
    assert (run("groups").exit_code, run(*SERVE, "--start-afresh").exit_code) == (1, 0)
    assert [file.read_text() for file in folder.glob("backups/*")] == ["The last entries"]


@pytest.mark.parametrize("marked", [True, False])
def test_a_move_to_a_new_postgres_is_no_loss(folder, monkeypatch, marked):
    if not marked:
        shutil.rmtree(folder / "opened")
    with new_postgres() as url:
        monkeypatch.setenv("COMPANION_DATABASE_URL", url)
        assert counts(sheet(played())) == (1, 0)


@pytest.mark.postgres
def test_the_health_check_fails_with_the_database(folder):
    client = (app := create_app(folder)).test_client()
    assert client.get("/healthz").status_code == 200
    empty(folder)
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json) == (503, {"ok": False})
    with app.app_context():
        db.engine.dispose()
