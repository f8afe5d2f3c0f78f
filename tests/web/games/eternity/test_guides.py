import pytest

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES

DEALT = {
    2: "With 2 players, deal 14 cards each. A round has 7 tricks. "
    "The other 14 cards lie face down as the neutral pile.",
    3: "With 3 players, deal 10 cards each. A round has 10 tricks. "
    "Lay 10 more cards face up. They are out of play, and do not count towards trump.",
    4: "With 4 players, deal 10 cards each. A round has 10 tricks.",
    5: "With 5 players, deal 8 cards each. A round has 8 tricks.",
}


def test_a_newcomer_learns_the_words_and_comes_back_to_the_join_page(app, host):
    guest = Phone(app).open(join := host.path_of("join")).follow("How to play")
    for word in ("trick", "trump", "pledge", "tree", "is called harmony"):
        assert word in guest.text
    assert "That is harmony, and scores 4 + 2 = 6." in guest.texts("#one-round li")[0]
    assert guest.follow("Got it").path == join


def test_the_pads_menu_leads_there_only_in_eternity(host):
    table = host.table
    assert host.follow("How to play").follow("Got it").path == table
    assert "How to play" not in host.start(NAMES, "eden").text


def test_the_pads_menu_has_one_link_to_the_rules_of_its_own_table(host):
    table = host.table
    assert "The rules in short" not in host.text
    assert host.href("How to play") == host.href("Rules") == f"{table}/rules"


def test_home_leads_there_outside_any_fold(app, host):
    for phone in (Phone(app).open("/"), host.open("/")):
        assert "How to play" not in " ".join(phone.texts("details"))
        assert phone.follow("How to play").follow("Got it").path == "/"


def test_without_a_table_the_rules_cover_every_number_of_players_and_both_modes(app):
    page = Phone(app).open("/how-to-play")
    assert page.texts(".deals li") == list(DEALT.values())
    assert "With 5 players, 2 cards may be pledged in a trick." in page.texts("#pledges")[0]
    assert "Each trick has four cards." in page.texts("#two-players")[0]
    for ending in ("bonuses of 2, 4, and 7", "bonus is always 3.", "total reaches 20."):
        assert ending in page.texts("#winning")[0]


@pytest.mark.parametrize("players", DEALT)
def test_a_table_and_its_watchers_get_the_rules_for_its_players(app, players):
    host = Phone(app).start([*NAMES, "Eve"][:players])
    for phone in (Phone(app).open(host.link("watch")), host):
        pad = phone.path
        assert phone.follow("How to play").texts(".deals li") == [DEALT[players]]
        assert bool(phone.texts("#two-players")) == (players == 2)
        assert ("Only 2 cards may be pledged" in phone.text) == (players == 5)
        assert "first past the post" not in phone.text.lower()
        assert phone.follow("Got it").path == pad


def test_a_table_gets_its_own_bonus_target_and_dealer(app):
    host = Phone(app).start(NAMES, mode="race", target="15", dealer="lowest_score")
    assert "4 + 3 = 7" in host.follow("How to play").texts("#one-round li")[0]
    assert "total reaches 15." in host.texts("#winning")[0]
    assert "classic" not in host.texts("#winning")[0]
    assert "lowest scorer deals and leads" in host.texts("#next-round")[0]


def test_the_example_breaks_a_tie_for_trump_and_then_changes_it(app):
    page = Phone(app).open("/how-to-play")
    assert page.texts("#finding-trump .column") == ["Sea 0 cards", "Sky 1 card", "Earth 1 card"]
    assert "Sky is further left, so Sky is trump." in page.text
    assert page.texts("#one-trick .column") == ["Sea 0 cards", "Sky 1 card", "Earth 2 cards"]


def test_scoring_is_three_rows_each_with_its_picture(app):
    page = Phone(app).open("/how-to-play")
    assert len(page.texts("#one-round li > .plots")) == 3
    assert page.texts("#one-round li > .quiet") == [
        "Ana won 4 tricks and took 4 trees. That is harmony, and scores 4 + 2 = 6.",
        "Ben won 3 tricks and took 2 trees. That is not harmony, and scores 2.",
        "Cleo took 3 trees but won only 2 tricks, so scores 0.",
    ]


@pytest.mark.parametrize("back", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere", ""])
def test_the_way_back_stays_on_this_site(app, back):
    assert Phone(app).open(f"/how-to-play?back={back}").href("Got it") == "/"


def test_what_it_takes_is_offered_only_before_the_last_round(host):
    assert "What it takes" not in host.play(CLASSIC[:1]).text
    harmony = "harmony with any number of tricks, even if Ben scores nothing."
    assert host.play(CLASSIC[1:2]).follow("What it takes").texts("#chances li > :last-child") == [
        "Ben leads, and wins unless somebody catches up.",
        f"Ana is 2 behind, and needs 2 planted trees, or {harmony}",
        f"Chloé is 4 behind, and needs 4 planted trees, or {harmony}",
        f"Dev is 7 behind, and needs {harmony}",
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
        "Ana is 7 short of the target, and needs harmony with 4 or more tricks. "
        "That must also be the round’s best score.",
        "Ben is 14 short of the target and cannot reach it this round, "
        "but can still win later if nobody else does.",
    ]


def test_the_closest_call(club):
    [told] = club.follow("How close was it?").texts("#closest-call > p:first-of-type")
    assert told == "With one tree more for Ben in round 3, the win would have gone to Ana."
    club.start(NAMES[:3]).play([[(6, 6), (2, 0), (2, 0)]] * 3)
    assert "would not have given this game another winner" in club.follow("How close was it?").text
