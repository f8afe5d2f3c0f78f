"""Imports that are killed, or run out of room."""

import io
import shutil
import threading
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from companion.exchange import formats, importing
from companion.exchange.contents import Remarks
from companion.store.dates import now
from companion.store.db import disk_space
from companion.store.db.models import Import
from companion.store.db.session import db, writing
from companion.store.groups import groups
from companion.store.imports import leases, staging
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.sheets import counts, exported, played, refused, sheet

THREE = sheet(played(1, names=["Kim", "Lou", "Max", "Ned"]), played(2), played(3))


def contents():
    return formats.read(io.BytesIO(THREE), Remarks())


def fall_silent():
    with writing():
        db.session.execute(update(Import).values(touched_at=now() - leases._LEASE_LASTS))


def kill_an_import(app, new_group=None):
    """After it has stored two games, and with no chance to clear up."""

    def die(games):
        if games == 2:
            raise SystemExit

    with app.app_context(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(staging, "_ROWS_A_BATCH", 1)
        patch.setattr(leases, "heartbeat", nullcontext)
        into = new_group or groups.find("Club")
        with pytest.raises(SystemExit):
            (importing.import_as_new_group if new_group else importing.import_into_group)(
                contents(), into, die
            )
        fall_silent()


@pytest.mark.postgres
def test_a_killed_import_is_seen_nowhere_and_the_next_clears_it_away(app, club):
    pages = ["/", "/new"]
    pages += [f"/groups/{club.group_id}{page}" for page in ("", "/history", "/leaderboard")]

    def seen():
        return [club.open(page).text for page in pages], exported(), run("groups").stdout

    before = seen()
    kill_an_import(app)
    assert len(every_row(app)["tables"]) == 3
    assert seen() == before
    assert counts(THREE) == (3, 0)
    assert len(every_row(app)["tables"]) == 4


@pytest.mark.postgres
def test_a_staged_player_who_sits_down_meanwhile_stays(app, club):
    kill_an_import(app)
    club.start(["Kim", "Ana"])
    counts(sheet(played()))
    assert run("groups").stdout.endswith("Ana, Ben, Chloé, Dev, Kim\n")


@pytest.mark.postgres
def test_a_killed_import_leaves_no_group(app):
    kill_an_import(app, new_group="New")
    assert run("groups").stdout == ""
    assert counts(THREE, group="New") == (3, 0)
    assert [len(every_row(app)[name]) for name in ("groups", "tables", "imports")] == [1, 3, 0]


@pytest.mark.postgres
def test_an_import_that_is_only_slow_is_not_taken_for_dead(app, club, monkeypatch):
    beaten = threading.Event()

    @contextmanager
    def writing_and_telling():
        with writing():
            yield
        beaten.set()

    with app.app_context():
        import_id = leases.take(club.group_id)
        fall_silent()
        assert leases.any_dead()
        db.session.rollback()
        with monkeypatch.context() as patch:
            patch.setattr(leases, "_LEASE_LASTS", timedelta(seconds=0.05))
            patch.setattr(leases, "writing", writing_and_telling)
            with leases.heartbeat(import_id):
                assert beaten.wait(20)
        assert not leases.any_dead()


def test_an_import_waits_for_the_one_that_is_founding_its_group(app, monkeypatch):
    with app.app_context(), staging.founding(lambda: groups.create("New")) as (_, first):

        def finish_the_first(_seconds):
            with app.app_context():
                first.publish("scores.csv")

        monkeypatch.setattr(leases, "time", SimpleNamespace(sleep=finish_the_first))
        assert counts(THREE, group="new") == (3, 0)
    assert len(every_row(app)["groups"]) == 1


@pytest.mark.parametrize("group", ["Club", "New"])
def test_an_import_stops_short_of_a_full_disk_and_gives_the_space_back(
    database, tmp_path, monkeypatch, group
):
    counts(sheet(played()))
    file, listed, sizes = tmp_path / "data/companion.sqlite", run("groups").stdout, []
    before = file.stat().st_size

    def small_disk(_folder):
        sizes.append(sum(part.stat().st_size for part in file.parent.glob("companion.sqlite*")))
        return SimpleNamespace(free=disk_space.RESERVE + 500_000 + before - sizes[-1])

    monkeypatch.setattr(shutil, "disk_usage", small_disk)
    assert "nearly full" in refused(sheet(*map(played, range(400))), group=group)
    assert max(sizes) > before + 100_000
    assert file.stat().st_size <= before + 20_000
    assert run("groups").stdout == listed


def test_without_room_an_import_does_not_begin(app, monkeypatch):
    monkeypatch.setattr(disk_space, "RESERVE", 10**18)
    assert "nearly full" in refused(THREE)
    assert every_row(app)["groups"] == []
