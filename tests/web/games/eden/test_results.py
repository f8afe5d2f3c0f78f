"""Typed results, and Éden in a group's history and files."""

import pytest

from tests.support.sheets import counts, exported, imported
from tests.web.games.eden.tables import (
    QUICK_GAME,
    SHORT_FORM,
    die_form,
    record_result,
    roll,
    send_moves,
)


def test_a_result_is_recorded_corrected_and_counted(host, ben):
    assert "Ana wins" in record_result(roll(host, 3), 4, 2).text
    form = ben.reload().follow("Correct the result")
    assert [chip.attrs["value"] for chip in form.page.css("[checked]")] == ["4", "2"]
    assert "Ben wins" in form.tap("Save", **{"home-0": 1, "home-1": 4}).text
    assert ben.totals == [1, 4]
    assert "Ben" in ben.follow("Leaderboard").texts("tbody tr")[0]


@pytest.mark.parametrize(
    ("home", "words"),
    [
        ({"home-1": 4}, "how many tokens Ana has"),
        ({"home-0": 4, "home-1": 4}, "Exactly one player"),
    ],
)
def test_a_wrong_result_is_explained_and_stays_in_the_form(host, home, words):
    host.follow("Just record who won").tap("Save", **home)
    assert words in host.notice
    assert {
        chip.attrs["name"]: int(chip.attrs["value"]) for chip in host.page.css("[checked]")
    } == home


def test_a_result_entered_meanwhile_is_not_overwritten_unseen(host, ben):
    ben.follow("Just record who won")
    record_result(host, 4, 2)
    assert "Somebody else saved this first" in ben.tap("Save", **{"home-0": 4, "home-1": 3}).notice
    assert ben.tap("Save").totals == [4, 3]


def test_a_result_closes_the_board_until_it_is_removed(host):
    late = die_form(roll(host, 3), 1)
    record_result(host, 0, 4)
    assert "already won this game" in host.send(*late).notice
    host.follow("Correct the result").tap("Remove this result")
    assert host.texts("#whose-turn") == ["Ben rolls to see who starts"]


def test_games_come_back_from_every_format(host, monkeypatch, tmp_path):
    record_result(host.tap("Let the app roll").tap("Take back"), 1, 4)
    played = send_moves(host.start(["Ana", "Ben"], "eden", **SHORT_FORM), QUICK_GAME).totals
    group = host.group_id
    files = {format: exported(format, group) for format in ("archive", "csv", "bgstats")}
    for content in files.values():
        assert counts(content, group=group) == (0, 2)

    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    for format, content in files.items():
        monkeypatch.setenv("COMPANION_DATA", str(tmp_path / format))
        games = imported(content, group=None if format == "archive" else "Club")["games"]
        assert [(game["game"], game["totals"], game["winners"]) for game in games] == [
            ("eden", [1, 4], [1]),
            ("eden", played, [played.index(3)]),
        ]
        if format == "archive":
            assert exported(group=group) == content
