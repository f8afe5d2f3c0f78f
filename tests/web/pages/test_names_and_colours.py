"""How players are listed and marked, and the pictures of their figures."""

from xml.etree import ElementTree

import pytest

from companion.store.groups.colours import PALETTE
from tests.support.scripts import bearer
from tests.support.sheets import imported, result, sheet
from tests.support.worked_games import CLASSIC, NAMES

IN_ORDER = ["Ana", "Åsa", "Ben", "Chloé", "Dev", "Élodie", "eve", "Øyvind", "Zack", "李"]


def badges(phone, within):
    """Each badge's initial and colour."""
    found = phone.page.css(f"{within} .badge")
    return {one.attrs["data-initial"]: one.css_first("circle").attrs["fill"] for one in found}


def texts_in(response):
    return [text.strip() for text in ElementTree.fromstring(response.text).itertext()]


@pytest.mark.postgres
def test_names_sort_as_in_a_dictionary(club):
    imported(sheet(result(1, "2020-01-01", Zack=1, Élodie=1, 李=1, Øyvind=1, eve=1, Åsa=1)))
    listed = club.client.get("/api/players", headers=bearer(club.token)).json["players"]
    assert [player["name"] for player in listed] == IN_ORDER
    assert club.open("/").follow("Group").texts("#players bdi") == IN_ORDER
    assert club.open("/").follow("History").texts("[name=player] option")[1:] == IN_ORDER


def test_a_player_keeps_one_colour_everywhere_through_renames_and_newcomers(club):
    pad = club.table
    colours = badges(club, "#running-totals")
    assert list(colours.items()) == list(zip("ABCD", PALETTE, strict=False))
    assert {dot.attrs["fill"] for dot in club.page.css(".scene circle[fill]")} == {*PALETTE[:4]}
    club.start(["Zed", *NAMES[:3]]).play(CLASSIC)
    imported(sheet(result(1, "2020-01-01", Yan=2, Ana=1)))
    club.open("/").follow("Leaderboard").follow("Ana").tap("Rename", name="ánne")
    colours = colours | {"Á": colours["A"], "Z": PALETTE[4], "Y": PALETTE[5]}
    del colours["A"]
    assert badges(club.open("/").follow("Leaderboard"), "#leaders") == colours
    assert badges(club.follow("History"), ".games") == colours
    lines = [line.attrs["color"] for line in club.open(pad).page.css(".chart g")]
    assert lines == list(PALETTE[:4])


def test_history_lists_the_winner_first_and_then_the_others_by_rank(club):
    assert club.open("/").texts(".scores") == ["Winner: Ben 18 Ana 17 Dev 10 Chloé 7"]


def test_a_player_the_leaderboard_and_a_season_are_drawn_with_names_as_text(club):
    odd = "<b>A&B"
    imported(sheet(result(1, "2020-01-01", **{odd: 2, "Ana": 1})))
    days = {"since": "2020-01-01", "until": "2020-12-31"}
    club.open("/").follow("Leaderboard").follow("Name a season")
    club.tap("Add the season", name="R&D", **days).follow("Share as a picture")
    season = texts_in(club.download("Save the picture"))
    assert (season.count(odd), "Champion of R&D" in season, "Ben" in season) == (3, True, False)

    club.open("/").follow("Leaderboard").follow("Share as a picture")
    assert {odd, *NAMES, "All time", "Club"} <= set(texts_in(club.download("Save the picture")))
    club.open("/").follow("Leaderboard").follow(odd).follow("Share as a picture")
    assert {odd, f"Is {odd} getting better?"} <= set(texts_in(club.download("Save the picture")))


def test_a_hidden_champions_crown_goes_to_nobody_else(club):
    imported(sheet(result(1, "2020-01-01", Kim=2, Ana=1), result(2, "2020-01-02", Kim=2, Lou=1)))
    club.open("/").follow("Leaderboard").follow("Name a season")
    club.tap("Add the season", name="Spring", since="2020-01-01", until="2020-12-31")
    picture = club.href("Share as a picture")
    assert club.open(picture).download("Save the picture").text.count("crowning") == 1
    club.open("/").follow("Leaderboard").follow("Kim").tap("Hide this player")
    drawn = club.open(picture).download("Save the picture").text
    assert ("Kim" in drawn, "crowning" in drawn) == (True, False)


def test_a_picture_of_nothing_is_refused(host):
    host.open(f"/groups/{host.group_id}/leaderboard/picture")
    assert (host.status, "nothing to draw" in host.text) == (422, True)
