import re
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest
from limits import parse_many

from companion.games.eternity.deal import DEALS
from companion.referee import deal, play_round
from companion.web.http.limits import RATES
from tests.support.databases import every_row
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NAMES
from tests.web.games.eternity.cards import by_card, faces, lay, lay_round

# Links like these have been shared, so they must always lead to the same cards.
FOURTH_TRICK = (
    "/practice?players=4&level=easy&deal=8&trick=4&plays="
    "sky11-sky7-sky9-sky6-sky10-sky5-sky8-sky3-sky2-earth3p-sky4-sky12-sea2"
)
SCORE = FOURTH_TRICK.replace("trick=4", "trick=11") + (
    "-sea13-sea1-sea8-sky1-sky13-earth1p-earth4-sea4-sea9-sea14-sea7-sky14-earth7-sea12p-earth11"
    "-sea6-earth6p-earth9-sea11-earth12-sea10-earth5-earth10-earth13-sea5-sea3-earth14"
)


def onward(phone):
    """Take the last play on offer, or go on from a finished trick."""
    return phone.open(phone.page.css(".your-side a[href]")[-1].attrs["href"])


def by_the_hint(phone):
    if phone.page.css_first("a.onward[href]"):
        return onward(phone)
    return phone.open(
        phone.follow("Hint").page.css_first("#hint").parent.parent.css_first(".main").attrs["href"]
    )


def pages_of(phone, step=onward):
    while not phone.page.css_first("#choices"):
        assert phone.status == 200, phone.text
        yield phone
        step(phone)


def about(phone, card):
    return phone.texts(f"#about-{card}")[0]


@pytest.mark.parametrize(("players", "level"), [(2, "easy"), (3, "easy"), (5, "strong")])
def test_a_first_round_shows_every_trick_explains_each_thing_once_and_stores_nothing(
    app, players, level
):
    before, tips, winners = every_row(app), Counter(), []
    phone = Phone(app).open(f"/practice?players={players}&level={level}&explain=y&deal=30")
    for page in pages_of(phone):
        tips.update(page.texts(".tip"))
        winners += page.texts(".won bdi")
        assert faces(page, "main") == faces(page.open(page.response.request.url), "main")
    assert len(winners) == DEALS[players].tricks
    assert len(phone.page.css(".scored .plots .trick")) == winners.count("You")
    assert set(tips.values()) == {1}
    assert len(tips) >= 8
    assert every_row(app) == before


def test_a_new_round_gets_an_address_of_its_own_and_a_beginner_leads(app):
    phones = [Phone(app).open("/practice?players=3&level=strong&explain=y") for _ in range(2)]
    first, second = (parse_qs(urlsplit(phone.href("Hint")).query) for phone in phones)
    assert first["deal"] != second["deal"]
    assert first["level"] == ["strong"]
    assert "You lead" in phones[0].text
    assert faces(Phone(app).open(phones[0].response.request.url), ".held") == faces(
        phones[0], ".held"
    )


def test_only_your_own_hand_is_on_the_page(app):
    page, hands = Phone(app).open("/practice?deal=8").response.text, deal(4, 8).hands
    named = {
        f"{suit.lower()}-{rank}" for suit, rank in re.findall(r"(?i)(sea|sky|earth)\W?(\d+)", page)
    }
    assert named >= set(map(str, hands[0]))
    assert not named & set(map(str, sum(hands[1:], ())))


def test_legal_cards_are_lit_and_the_others_say_why_not(app):
    phone = Phone(app).open(FOURTH_TRICK)
    assert faces(phone, ".playable") == ["Sea 3", "Sea 6", "Sea 9", "Sea 13"]
    assert faces(phone, ".pledgeable") == ["Earth 5", "Earth 11", "Sky 1"]
    assert about(phone, "earth-11") == (
        "You cannot play this card. Sea was led, and you must play the suit that was led if you "
        "have it. If you pledge it, you take 2 trees, and it cannot win the trick."
    )
    assert "href" not in phone._find("a", "Play Earth 11").attrs
    assert "You lead, so you cannot pledge it" in about(phone.follow("Take back"), "sea-3")

    phone.open(SCORE.replace("trick=11", "trick=7").partition("-earth11")[0])
    assert faces(phone, ".barred") == ["Sea 3", "Sea 6"]
    assert about(phone, "sea-3") == (
        "You cannot play this card. You have no Sky, so you must play Earth, the trump. "
        "You cannot pledge, because this trick already has its one pledge."
    )


def test_a_finished_trick_says_who_won_and_why(app):
    phone = Phone(app).open(FOURTH_TRICK).follow("Play Sea 13")
    assert phone.texts("#says") == [
        "You win the trick. "
        "Nobody played a trump, and Sea 13 is the highest of the suit that was led."
    ]
    phone.open(SCORE.replace("trick=11", "trick=7").partition("-sea6")[0])
    assert "Earth 11 is the highest trump" in phone.text


def test_a_change_of_trump_is_announced_as_it_happens_and_in_the_next_trick(app):
    phone = Phone(app).open("/practice?players=2&deal=16&plays=sea1-earth2p-sea5-sea8&trick=1")
    assert phone.texts(".change") == ["Trump was Sky. The pledge has now made it Earth."]
    assert phone.texts(".is-trump .suit") == ["Earth"]
    assert onward(phone).texts(".change") == ["Trump has changed to Earth."]
    assert onward(phone).texts(".change") == []


def test_with_two_players_a_card_does_not_lose_to_your_own(app):
    phone = Phone(app).open("/practice?players=2&deal=0&plays=sky13-sky10-sky4")
    assert "your Sky 13 is still the best" in about(phone, "sky-9")


def test_a_play_can_be_taken_back_as_far_as_the_first(app):
    phone = Phone(app).open("/practice?deal=9&level=strong")
    first = phone.text
    second = onward(onward(phone)).text
    assert onward(phone).follow("Take back").text == second
    assert phone.follow("Take back").text == first
    assert "href" not in phone._find("a", "Take back").attrs


@pytest.mark.parametrize(("value", "hints"), [("1", 1), ("0", 0), ("false", 0), ("", 0)])
def test_an_address_can_switch_the_hint_off(app, value, hints):
    assert len(Phone(app).open(f"/practice?deal=8&hint={value}").texts("#hint")) == hints


def test_a_hint_gives_figures_and_following_every_hint_costs_nothing(app):
    phone = Phone(app).open(FOURTH_TRICK).follow("Hint")
    assert re.fullmatch(
        r"Play your Sea 13\. That .*\d.*, and pledging it only [\d.]+ .*", phone.texts("#hint")[0]
    )
    assert phone.page.css_first("[checked]").attrs["value"] == "sea-13"
    assert len(list(pages_of(phone.open("/practice?deal=8"), by_the_hint))) == 20
    assert phone.texts("#choices h2") == ["No choice cost much"]


def test_the_score_is_explained_with_the_costliest_choices_and_ways_to_go_on(app):
    phone = Phone(app).open(SCORE)
    assert "You won 4 tricks and took 0 trees. That is not harmony, so you score 0." in phone.text
    assert len(phone.texts(".choice")) == 2
    assert "You played Earth 11. It was better to play Earth 5." in phone.texts(".choice")[0]
    assert "Trick 7 of 10" in phone.follow("Try again from here").text
    hand = faces(phone.open("/practice?deal=8"), ".held")
    assert faces(phone.open(SCORE).follow("Same deal again"), ".held") == hand
    assert faces(phone.open(SCORE).follow("New deal"), ".held") != hand


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("players=9", "“players”"),
        ("level=hard", "“level”"),
        ("deal=x", "“deal”"),
        ("deal=-1", "“deal”"),
        ("plays=sky11", "“deal”"),
        ("deal=8&trick=0", "“trick”"),
        ("deal=8&trick=11", "“trick”"),
        ("deal=8&plays=sky11&trick=2", "“trick”"),
        ("deal=8&plays=sky11p", "play number 1, “sky11p”"),
        ("deal=8&plays=sky11-sky11", "play number 2, “sky11”"),
        ("deal=8&plays=sky11-<b>", "play number 2, “<b>”"),
        (urlsplit(SCORE).query + "-sea1", "play number 41"),
    ],
)
def test_a_made_up_address_gets_its_cause(app, query, cause):
    phone = Phone(app).open(f"/practice?{query}")
    assert phone.status == 400
    assert cause in phone.text


@pytest.mark.parametrize("limit", ["practice", "reviews"])
def test_too_many_requests_from_one_address_are_refused_clearly(app, monkeypatch, limit):
    monkeypatch.setitem(RATES, limit, parse_many("1/hour"))
    assert Phone(app).open(SCORE).status == 200
    refused, elsewhere = Phone(app).open(SCORE), Phone(app)
    assert (refused.status, "Wait a minute" in refused.text) == (429, True)
    elsewhere.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert elsewhere.open(SCORE).status == 200


def test_each_player_of_a_real_round_is_reviewed_one_tap_from_its_replay(app):
    host = lay_round(Phone(app).start(NAMES[:3]), play_round(deal(3, 1), 1))
    for phone in (Phone(app).open(host.link("watch")), host):
        phone.follow("Replay it card by card").follow("Ben")
        assert re.search(r"Ben (played|pledged) \w+ \d+\. It was better", phone.texts(".choice")[0])
    assert phone.follow("Chloé").texts(".scored h2") == ["Chloé"]
    assert phone.open("?seat=3").status == 404


def test_the_review_of_a_race_says_which_scores_count_as_0_as_the_pad_does(app):
    host = Phone(app).start(NAMES, mode="race", target="20")
    lay_round(host, play_round(deal(4, 1), 1, bot="steady"))
    review, counted = f"{host.table}/rounds/1/review", [total > 0 for total in host.totals]
    assert (counted[1], "counts as 0" in host.open(f"{review}?seat=1").text) == (False, True)
    assert "counts as 0" not in host.open(f"{review}?seat={counted.index(True)}").text
    assert "only the round’s best score counts" in host.texts(".limit")[0]


def test_a_round_that_is_being_played_or_was_only_typed_gets_no_advice(app, host):
    playing = lay(by_card(Phone(app).start(NAMES[:3])), "sea-9 sea-1 sea-2 sea-8")
    for phone in (playing, host.play(CLASSIC[:1])):
        phone.open(f"{phone.table}/rounds/1/review")
        assert (phone.status, phone.texts("#choices")) == (422, [])
        assert "followed card by card to its end" in phone.text
    assert host.follow("See one way").texts("#reviews") == []


def test_a_round_with_a_broken_rule_is_reviewed_up_to_that_trick(app):
    phone = by_card(Phone(app).start(NAMES[:2]))
    lay(phone, "sea-14 earth-1 sea-1 sea-2 sea-13 sea-3 sea-4 sea-5 sea-12 sea-6 sea-7 sea-8")
    lay(phone, "earth-14 earth-2 earth-3 earth-4 earth-13 earth-5 earth-6 earth-7")
    lay(phone, "earth-12 earth-8 earth-9 earth-10 sky-14 sky-1 sky-2 sky-3")
    phone.follow("Replay it card by card").follow("Ana")
    assert "a rule was broken in trick 1" in phone.notice
    assert phone.texts(".choice") == []
    assert "neutral cards" in phone.texts(".limit")[0]
