import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.store.atomic_files import temporary_file_in
from companion.store.db import schema
from companion.store.db.session import db
from companion.web.app import create_app
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.phones import Phone
from tests.support.servers import Server
from tests.support.sheets import counts, played, sheet
from tests.support.worked_games import CLASSIC

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {last!r}

def upgrade():
    # SQLite does this by dropping the table, which must not take the entries with it.
    with op.batch_alter_table("tables") as tables:
        tables.alter_column("game", type_=sa.Text())
    assert {works}, "This migration fails halfway."
"""

KILLED_WITH_A_DRAFT = """
import os, pathlib, sys
from companion.store.atomic_files import temporary_file_in

with temporary_file_in(pathlib.Path(sys.argv[1])) as draft:
    pathlib.Path(f"{draft}-journal").touch()
    os._exit(9)
"""


@pytest.fixture
def app(database, tmp_path):
    """Its own, since these tests replace and migrate its database."""
    yield (app := create_app(tmp_path / "data"))
    stopped(app)


@pytest.fixture
def evening(app):
    """A finished game and its rematch."""
    host = Phone(app).start()
    Phone(app).join(host, "Ben")
    return host.play(CLASSIC).tap("Rematch")


def stopped(app):
    with app.app_context():
        db.engine.dispose()


def add_migration(tmp_path, monkeypatch, works=True):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    source = NEXT_MIGRATION.format(last=schema.versions()[-1], works=works)
    (folder / "versions/next.py").write_text(source)
    monkeypatch.setattr(schema, "MIGRATIONS", folder)


@pytest.mark.postgres
def test_a_restore_brings_everything_back_and_keeps_what_it_replaces(app, evening, tmp_path):
    then = every_row(app)
    run("backup", tmp_path / "copy")
    evening.play(CLASSIC[:1])
    later = every_row(app)
    stopped(app)
    kept = run("restore", tmp_path / "copy").stdout.split("is kept in ")[1].strip()
    assert every_row(app) == then != later
    assert evening.reload().version == 0  # The phone is still let in.
    stopped(app)
    run("restore", kept)
    assert every_row(app) == later


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "not a Companion backup"),
        (lambda path: path.write_text("match,date\n" * 99), "not a Companion backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\1" * 8192), "damaged"),
        (lambda path: change(path, "DELETE FROM players"), "damaged"),
        (lambda path: change(path, "DROP TABLE receipts"), "damaged"),
        (lambda path: change(path, "UPDATE alembic_version SET version_num = 'z'"), "newer"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(app, evening, tmp_path, spoil, message):
    run("backup", tmp_path / "copy")
    spoil(tmp_path / "copy")
    before = every_row(app)
    stopped(app)
    refused = run("restore", tmp_path / "copy")
    assert (refused.exit_code, message in refused.stderr) == (1, True)
    assert every_row(app) == before


def test_a_damaged_database_can_be_restored_over(tmp_path):
    live = tmp_path / "data/companion.sqlite"
    assert "no database to back up" in run("backup", tmp_path / "copy").stderr
    run("groups")
    assert "the database itself" in run("backup", live).stderr
    run("backup", tmp_path / "copy")
    live.write_text("ruined" * 999)
    kept = run("restore", tmp_path / "copy").stdout.split("is kept in ")[1].strip()
    assert (run("groups").exit_code, Path(kept).read_text()) == (0, "ruined" * 999)


@pytest.mark.parametrize("kept_bytes", [0, 8192])
def test_a_damaged_database_never_replaces_a_good_backup(tmp_path, kept_bytes):
    live, copy = tmp_path / "data/companion.sqlite", tmp_path / "copy"
    run("groups")
    run("backup", copy)
    good, whole = copy.read_bytes(), live.read_bytes()
    live.write_bytes(whole[:kept_bytes].ljust(kept_bytes and len(whole), b"\1"))
    assert (run("backup", copy).exit_code, copy.read_bytes()) == (1, good)


def test_a_database_without_groups_never_replaces_a_backup_with_some(tmp_path, monkeypatch):
    counts(sheet(played()))
    run("backup", copy := tmp_path / "copy")
    good = copy.read_bytes()
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "mistyped"))
    run("groups")
    assert "the database has none" in run("backup", copy).stderr
    assert copy.read_bytes() == good


def test_a_database_is_in_place_at_every_step_of_a_restore(database, tmp_path, monkeypatch):
    counts(sheet(played()))
    run("backup", tmp_path / "copy")
    counts(sheet(played(day="2020-01-01")))
    live, games = tmp_path / "data/companion.sqlite", []

    def looking_after(step):
        def step_and_look(*arguments, **options):
            step(*arguments, **options)
            with closing(sqlite3.connect(f"file:{live}?immutable=1&mode=ro", uri=True)) as now:
                games.append(now.execute("SELECT count(*) FROM tables").fetchone()[0])

        return step_and_look

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink"):
            patch.setattr(os, name, looking_after(getattr(os, name)))
        assert run("restore", tmp_path / "copy").exit_code == 0
    assert (set(games), games) == ({2, 1}, sorted(games, reverse=True))


def test_a_backup_clears_away_the_drafts_of_killed_ones_and_no_others(database, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    (disk / ".draft-proposal").write_text("Somebody else's")
    subprocess.run([sys.executable, "-c", KILLED_WITH_A_DRAFT, disk], check=False)
    assert len(list(disk.iterdir())) == 4
    with temporary_file_in(disk) as under_way:
        assert run("backup", disk / "copy").exit_code == 0
        assert under_way.exists()
    assert sorted(file.name for file in disk.iterdir()) == [".draft-proposal", "copy"]


@pytest.mark.postgres
def test_a_backup_is_taken_before_a_migration(app, evening, tmp_path, monkeypatch):
    before, old = every_row(app), schema.versions()[-1]
    stopped(app)
    add_migration(tmp_path, monkeypatch)
    assert [run("groups").exit_code for _ in range(2)] == [0, 0]
    [backup] = (tmp_path / "data/backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [(old,)]
        assert copy.execute("SELECT count(*) FROM entries").fetchall() == [(5,)]
    stopped(app)
    assert every_row(app) == before


@pytest.mark.postgres
def test_a_migration_that_fails_changes_nothing(app, evening, tmp_path, monkeypatch):
    before = every_row(app)
    stopped(app)
    add_migration(tmp_path, monkeypatch, works=False)
    with pytest.raises(AssertionError, match="halfway"):
        run("groups")
    with app.app_context():
        assert schema.version_of(db.session.connection()) == schema.versions()[-2]
    assert every_row(app) == before


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    run("groups")
    live = tmp_path / "data/companion.sqlite"
    change(live, "UPDATE alembic_version SET version_num = '9999'")
    change(live, "PRAGMA journal_mode=DELETE")
    before = live.read_bytes()
    assert (
        "by a newer version of Companion" in run("serve", "--host", "127.0.0.1", "--port", 0).stderr
    )
    assert live.read_bytes() == before


@pytest.mark.postgres
def test_no_command_migrates_under_a_server_that_is_running(database, tmp_path, monkeypatch):
    with Server(tmp_path / "data", database=database) as server:
        server.stream(table := server.new_table()).readline()
        add_migration(tmp_path, monkeypatch)
        refused = run("groups")
        assert (refused.exit_code, "(companion serve, " in refused.stderr) == (1, True)
        assert not list(tmp_path.glob("data/backups/*migration*"))
        assert server.state(table)["version"] == 0
