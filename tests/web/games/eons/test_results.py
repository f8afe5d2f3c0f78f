"""A table that keeps no books, and files."""

import pytest

from companion.web.app import create_app
from tests.support.commands import run
from tests.support.phones import Phone
from tests.support.sheets import counts, exported, imported
from tests.web.games.eons.forms import ROCK, SUN, adjust, all_pass, begin, play, state

LEVEL = {"vp-0": "30", "essence-0": "2", "vp-1": "30", "essence-1": "5"}


def test_a_result_needs_no_clock_is_corrected_and_counts(app):
    host = Phone(app).start(["Ana", "Ben"], "eons")
    assert "Ben’s VP" in host.tap("Save the result", **LEVEL | {"vp-1": ""}).notice
    assert (
        "Ben wins It was a tie on 30 VP, so the most Essence"
        in host.tap("Save the result", **{"vp-1": 30}).text
    )
    stale = Phone(app).join(host, "Ben")
    assert "Ana wins" in host.tap("Save the result", **{"vp-0": "31"}).text
    assert stale.tap("Save the result", **{"vp-1": "40"}).status == 409
    assert "Ana" in host.follow("Leaderboard").texts("tbody tr")[0]


@pytest.mark.parametrize(
    ("typed", "notice"),
    [
        ({"vp-1": " "}, "Type Ben’s VP as a whole number."),
        ({"essence-0": "two"}, "Type Ana’s Essence as a whole number."),
        ({"essence-1": "-1"}, "Ben’s Essence must be from 0 to 999999."),
    ],
)
def test_a_bad_score_is_told_by_name(host, typed, notice):
    assert host.tap("Save the result", **LEVEL | typed).notice == notice


def test_a_result_ends_the_books_until_it_is_withdrawn(host, ben):
    host.tap("Save the result", **LEVEL)
    assert "has ended" in ben.tap("passes").notice
    assert state(ben.tap("Remove this result").tap("Ana passes"))["turn"] == 1


@pytest.mark.parametrize("format", ["archive", "csv", "bgstats"])
def test_games_go_out_and_come_back(host, format, monkeypatch, tmp_path):
    play(host, SUN, SUN, ROCK).tap("Take back")
    all_pass(adjust(adjust(host, "vp", 0, 4), "clock", None, -12)).tap("Settle all")
    host.start(["Ana", "Ben"], "eons", counting="afresh").tap("Save the result", **LEVEL)
    content = exported(format, group := host.group_id)
    assert counts(content, group=group) == (0, 2)

    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "elsewhere"))
    games = imported(content, group=None if format == "archive" else "Club")["games"]
    outcomes = sorted((game["game"], game["totals"], game["winners"]) for game in games)
    assert outcomes == [("eons", [6, 2], [0]), ("eons", [30, 30], [1])]
    if format == "archive":
        link = run("groups", "--recover", group).stdout.strip()
        moved = Phone(create_app(tmp_path / "elsewhere")).open(link).tap("Become host")
        assert begin(moved).texts(".known bdi") == ["Sun"]
