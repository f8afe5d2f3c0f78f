"""A shortcut leaves what its steps would have left."""

import pytest

from tests.support.databases import every_row, put_back
from tests.support.phones import Phone
from tests.support.shortcuts import Shortcuts
from tests.support.worked_games import CLASSIC


def start_of_a_test(app):
    put_back(app, {})
    return Shortcuts(app)


@pytest.mark.postgres
def test_a_later_test_skips_the_steps_and_gets_a_fresh_copy_that_it_can_play_on(app):
    played_on = []

    def play_a_round(phone):
        played_on.append(phone)
        return phone.start().play(CLASSIC[:1]).table

    table = start_of_a_test(app).take(play_a_round, first := Phone(app))
    [original] = every_row(app)["entries"]
    assert first.play(CLASSIC[1:]).totals == [17, 18, 7, 10]

    assert start_of_a_test(app).take(play_a_round, later := Phone(app)) == table
    [copy] = every_row(app)["entries"]
    assert (played_on, later.totals) == ([first], [6, 2, 0, 2])
    assert copy.pop("made_at") > original.pop("made_at")
    assert copy == original
    assert later.play(CLASSIC[1:2]).totals == [7, 9, 5, 2]


def test_what_a_test_stored_before_a_shortcut_is_kept(app):
    start_of_a_test(app).take(Phone.start, Phone(app))
    shortcuts = start_of_a_test(app)
    other = Phone(app).start(["Kim", "Lou"])
    shortcuts.take(Phone.start, Phone(app))
    assert (other.reload().status, len(every_row(app)["tables"])) == (200, 2)
