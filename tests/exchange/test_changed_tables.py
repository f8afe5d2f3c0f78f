"""Guests, the playing order and an early end go out in every format, and come back."""

import json

import pytest

from tests.support.sheets import counts, exported, imported, refused
from tests.support.worked_games import CLASSIC
from tests.web.games.eons.forms import state
from tests.web.pages.test_changes import change, logged


@pytest.fixture
def changed(host):
    """Five, then four, with a guest and in another order; a race, then classic; cut short."""
    change(host, names_4="Emi", mode="race").save({4: (1, 1)}).tap("Erase")
    change(host, names_4="", names_1="Sam", guest_1="y", turns_3="0", mode="classic")
    table = host.play(CLASSIC[:2]).table
    host.end_now().open("/").follow("Group").tap("Save", name="Club")
    return host.open(table)


def test_an_archive_keeps_them_all_and_the_log(changed):
    archive = exported()
    imported(archive, group="Copy")
    assert json.loads(exported(group="Copy"))["tables"] == json.loads(archive)["tables"]
    assert "Emi, round 1: 1 trick, 1 tree" in logged(changed)


@pytest.mark.parametrize("format", ["csv", "bgstats"])
def test_the_other_formats_keep_the_order_the_guest_and_the_early_end(changed, format):
    [game] = imported(file := exported(format), group="Copy")["games"]
    assert (game["players"], game["winners"]) == (["Dev", "Ana", "Sam", "Chloé"], [2])
    [table] = json.loads(exported(group="Copy"))["tables"]
    assert table["guests"] == [2]
    assert ["table/ended", None, True] in table["entries"][0]["changes"]
    assert counts(file) == (0, 1)
    assert state(changed)["ended"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda table: table.update(order=[0, 0, 1, 2]),
        lambda table: table.update(order=[0, 1, 2, 3]),
        lambda table: table.update(guests=[7]),
        lambda table: table["entries"][0]["changes"][0].__setitem__(2, "Emi"),
        lambda table: table["entries"][0]["changes"].pop(1),
    ],
)
def test_an_archive_whose_changes_do_not_add_up_is_refused(changed, spoil):
    archive = json.loads(exported())
    spoil(archive["tables"][0])
    assert "Game 1 of the archive" in refused(json.dumps(archive).encode(), group="Copy")
