"""Ending early and abandoning say what they will do, and ask first."""

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def test_end_now_names_a_miscounted_round_and_the_winner_without_it(host):
    host.play(CLASSIC[:1]).save({0: (1, 1), 1: (4, 4)}).save({2: (2, 2), 3: (2, 0)})
    version = host.version
    asked = host.follow("End now").text
    assert "1 round will count." in asked
    assert "Round 2 will not count. The tricks add up to 9, but 10 were played." in asked
    assert "If it ends now: Ana wins" in asked
    assert host.texts(".figures tr") == ["Ana6", "Ben2", "Dev2", "Chloé0"]
    assert host.version == version
    assert host.tap("End now").texts("#finish h2") == ["Ana wins"]


def test_end_now_names_who_is_missing_from_a_round(host):
    asked = host.play(CLASSIC[:2]).save({0: (3, 3), 2: (4, 2)}).follow("End now").text
    assert "2 rounds will count." in asked
    assert "Round 3 will not count. No tricks and trees were saved" in asked
    assert "for Ben and Dev." in asked


def test_keep_playing_changes_nothing(host):
    host.play(CLASSIC[:1])
    for question in ("End now", "Abandon"):
        assert host.follow(question).follow("Keep playing").texts("h1") == ["Round 2"]


def test_a_question_that_no_longer_applies_leads_to_the_pad(app):
    host = Phone(app).start()
    table = host.table
    assert host.open(f"{table}/end").path == table
    host.play(CLASSIC)
    assert [host.open(f"{table}/{page}").path for page in ("end", "abandon")] == [table] * 2


def test_a_seat_cannot_be_erased_from_a_game_that_was_ended_early(host):
    host.play(CLASSIC[:2]).end_now()
    assert host.correct(2, {0: ("", "")}).status == 422
    assert host.open(host.table).totals == [7, 9, 5, 2]
