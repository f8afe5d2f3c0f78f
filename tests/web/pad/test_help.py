from xml.etree import ElementTree

import pytest

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, DEAD_HEAT, NAMES


@pytest.mark.parametrize(
    ("players", "hint"),
    [
        (
            2,
            "Deal 14 cards each. Each trick allows 1 pledge. "
            "The other cards form the neutral pile.",
        ),
        (
            3,
            "Deal 10 cards each. Each trick allows 1 pledge. "
            "Lay 10 more cards face up, out of play.",
        ),
        (4, "Deal 10 cards each. Each trick allows 1 pledge."),
        (5, "Deal 8 cards each. Each trick allows 2 pledges."),
    ],
)
def test_each_round_says_how_to_deal(app, players, hint):
    dealing = Phone(app).start([*NAMES, "Eve"][:players]).texts("#dealing")
    assert dealing == [f"Choose who deals. The dealer leads the first trick. {hint}"]


def test_the_rules_know_the_players_and_the_mode(app):
    two = Phone(app).start(NAMES[:2], mode="race", target="15").follow("Rules").text
    five = Phone(app).start([*NAMES, "Eve"]).follow("Rules").text
    for only_for_two in ("has four cards", "Only one card may be pledged", "total reaches 15."):
        assert (only_for_two in two, only_for_two in five) == (True, False)
    assert "bonuses of 2, 4, and 7" in five


def test_error_pages_lead_back_to_the_game(app, host):
    table, watch = host.table, host.link("watch")
    latest = host.start().table
    assert host.open(f"{table}/nowhere").follow("Back to the pad").table == table
    assert host.send(f"{table}/undo", {}).follow("Back to the pad").table == table
    assert host.open("/nowhere").follow("Back to the pad").table == latest
    assert Phone(app).open(f"{watch}/nowhere").follow("Back to the pad").totals == [0] * 4
    assert "Back to the pad" not in Phone(app).open(table).text


def test_the_picture_holds_names_as_text_and_only_once_the_game_is_over(app):
    host = Phone(app).start(["<b>A&B", "李\uffff"])
    url = f"{host.table}/picture.svg"
    assert "not finished" in host.open(url).notice
    drawing = host.play(DEAD_HEAT).client.get(url, base_url=host.site).data
    assert {"<b>A&B", "李", "A shared win"} <= set(ElementTree.fromstring(drawing).itertext())


def test_a_long_name_is_cut_to_fit_the_picture(app):
    host = Phone(app).start(["Ana", "W" * 40, "Chloé", "Dev"]).play(CLASSIC)
    assert "WWWW…" in host.texts("#finish .scene text")
