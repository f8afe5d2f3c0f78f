"""How long a game took, and correcting when it began."""

from datetime import timedelta

import pytest

from companion.store import dates
from tests.support.worked_games import CLASSIC, DEAD_HEAT


@pytest.fixture
def wait(monkeypatch):
    def wait(**span):
        later = dates.now() + timedelta(**span)
        monkeypatch.setattr(dates, "now", lambda: later)

    return wait


def test_a_game_shows_how_long_it_took_and_a_later_correction_adds_nothing(host, wait):
    host.play(CLASSIC[:2])
    assert host.texts("#took") == []
    wait(minutes=65)
    assert host.play(CLASSIC[2:]).texts("#took")[0].endswith("and took 1 hr 5 min.")
    wait(hours=3)
    assert "1 hr 5 min" in host.tap("Erase round 3").play(CLASSIC[2:]).text
    assert "1 hr 5 min" in host.follow("History").text


def test_playing_on_counts(host, wait):
    host.play(CLASSIC[:1]).end_now().tap("Reopen and play on")
    wait(minutes=30)
    assert "took 30 min" in host.play(CLASSIC[1:]).text


def test_a_game_left_for_another_day_has_no_length(host, wait):
    wait(days=1)
    assert host.play(CLASSIC).texts("#took") == []


@pytest.mark.postgres
def test_corrected_times_put_an_evenings_games_in_order(club):
    first, second = club.table, club.start(["Kim", "Lou"]).play(DEAD_HEAT).table
    for table, time in ((first, "21:30"), (second, "20:15")):
        club.open(f"{table}/details").tap("Save", day="2026-03-14", time=time)
    assert club.texts("#took")[0].startswith("The game began at 8:15")
    listed = club.follow("History").page.css("a.game")
    assert [game.attrs["href"] for game in listed] == [first, second]
    assert "like 20:15" in club.open(f"{first}/details").tap("Save", time="25:00").notice


def test_a_note_that_an_earlier_release_left_unsent_has_no_time_and_changes_none(club):
    club.open(details := f"{club.table}/details").tap("Save", time="20:15")
    action, fields = club.open(details).form_of("Save", note="Late")
    club.send(action, {name: value for name, value in fields.items() if "time" not in name})
    assert (club.texts(".note"), "8:15" in club.text) == (["Late"], True)
