import pytest

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES


def test_a_newcomer_learns_the_words_and_comes_back_to_the_join_page(app, host):
    guest = Phone(app).open(join := host.path_of("join")).follow("How to play")
    for word in ("trick", "trump", "pledge", "tree", "As many trees as tricks is harmony"):
        assert word in guest.text
    assert "4 trees + 2 harmony = 6" in guest.texts("#one-round li")[0]
    assert guest.follow("Got it").path == join


def test_the_pads_menu_leads_there_only_in_eternity(host):
    table = host.table
    assert host.follow("How to play").follow("Got it").path == table
    assert "How to play" not in host.start(NAMES, "eden").text


@pytest.mark.parametrize("back", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere", ""])
def test_the_way_back_stays_on_this_site(app, back):
    assert Phone(app).open(f"/how-to-play?back={back}").href("Got it") == "/"


def test_what_it_takes_is_offered_only_before_the_last_round(host):
    assert "What it takes" not in host.play(CLASSIC[:1]).text
    even = "even if Ben scores nothing."
    assert host.play(CLASSIC[1:2]).follow("What it takes").texts("#chances li > :last-child") == [
        "Ben leads, and needs nothing more unless somebody catches up.",
        f"Ana is 2 behind, and needs 2 planted trees, or any harmony, {even}",
        f"Chloé is 4 behind, and needs 4 planted trees, or any harmony, {even}",
        f"Dev is 7 behind, and needs any harmony, {even}",
    ]


def test_a_lead_that_cannot_be_caught(host):
    host.start(NAMES[:3]).play([[(6, 6), (2, 0), (2, 0)]] * 2).follow("What it takes")
    assert host.texts("#chances li > :last-child")[:2] == [
        "Ana cannot be caught.",
        "Ben is 18 behind, and can no longer win.",
    ]


def test_a_race_tells_a_watcher_too_once_the_target_is_in_reach(app, host):
    host.start(NAMES[:3], mode="race").play(FIRST_TO_20[:2])
    watcher = Phone(app).open(host.link("watch")).follow("What it takes")
    assert watcher.texts("#chances li > :last-child")[:2] == [
        "Ana is 7 short, and needs harmony at 4 or more, as the round’s best score.",
        "Ben is 14 short: too far for this round, but can still win if nobody gets there.",
    ]


def test_the_closest_call(club):
    [told] = club.follow("How close was it?").texts("#closest-call > p:first-of-type")
    assert told == "With one tree more for Ben in round 3, the win would have gone to Ana."
    club.start(NAMES[:3]).play([[(6, 6), (2, 0), (2, 0)]] * 3)
    assert "No single tree" in club.follow("How close was it?").text
