from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest

from companion.games.refusal import Refusal
from companion.store.dates import now
from companion.store.db import disk_space, lost_database
from companion.store.db.backups import copies, daily, locations
from companion.store.db.folder import database_url
from tests.support.databases import put_back
from tests.support.sheets import counts, played, sheet


@pytest.fixture
def later(app, tmp_path, monkeypatch):
    """Lets hours pass and the server look, and gives the backups, oldest first."""
    clock, url = [now()], database_url(Path(app.instance_path))
    for module in (daily, locations):
        monkeypatch.setattr(module, "now", lambda: clock[0])

    def later(hours=24):
        clock[0] += timedelta(hours=hours)
        daily.back_up(url, tmp_path)
        return sorted(tmp_path.glob("backups/*"))

    return later


@pytest.fixture
def play(app):
    years = count(2000)
    return lambda: counts(sheet(played(day=f"{next(years)}-01-01")))


@pytest.mark.postgres
def test_one_is_made_each_day_on_which_something_changed(later, play):
    assert later() == []
    play()
    [first] = later(1)
    assert copies.is_intact(first)
    assert later(100) == [first]
    play()
    assert len(later(1)) == 2
    play()
    assert [len(later(23)), len(later(1))] == [2, 3]


def test_only_the_oldest_daily_ones_are_ever_deleted(later, play, tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "KEPT", 2)
    others = [locations.new_path(tmp_path, name) for name in ("before-migration", "daily")]
    for path in others:
        path.touch()
    made = []
    for _ in range(4):
        play()
        made.append(later()[-1])
    assert later() == others + made[2:]


def test_a_database_without_groups_pushes_none_out(app, later, play, monkeypatch):
    monkeypatch.setattr(daily, "KEPT", 1)
    play()
    good = later()
    put_back(app, {})
    assert later() == good


def test_a_fresh_start_pushes_none_out(later, play, tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "KEPT", 1)
    play()
    good = later()[0].read_bytes()
    lost_database.start_afresh(database_url(tmp_path), tmp_path)
    play()
    assert [path.read_bytes() == good for path in later()] == [True, False]


def test_a_clock_that_was_set_back_stops_nothing(later, play):
    play()
    later(1000)
    play()
    assert [len(later(-1000)), len(later(0))] == [2, 2]


def test_a_damaged_one_is_made_again(later, play):
    play()
    later()[0].write_text("ruined" * 99)
    assert copies.is_intact(later()[-1])


def test_one_is_not_made_if_it_would_fill_the_disk(later, play, tmp_path, monkeypatch):
    play()
    monkeypatch.setattr(disk_space, "RESERVE", 10**18)
    with pytest.raises(Refusal, match="disk_nearly_full"):
        later()
    assert list(tmp_path.glob("backups/*")) == []
