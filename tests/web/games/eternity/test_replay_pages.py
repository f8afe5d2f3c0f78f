"""One way it could have gone, for a round that was partly followed."""

import pytest

from tests.support.phones import Phone
from tests.support.worked_games import NAMES

TALLY = [(4, 2), (3, 2), (3, 0)]


@pytest.fixture
def following(app):
    phone = Phone(app).start(NAMES[:3])
    return phone.tap("Earth", ".suits").tap("Earth", ".suits").tap("Ana", "#lead-1")


def won_by(phone, *names):
    for name in names:
        phone.tap(name, ".winners")
    return phone


def stop_and_save(phone, tallies):
    return phone.tap("Stop following tricks").play([tallies])


def test_the_replay_has_the_winners_pledges_and_starting_cards_that_were_entered(following):
    won_by(following.tap("Sea 2 trees", seat="1"), "Chloé", "Ana", "Ben", "Chloé")
    phone = stop_and_save(following, TALLY).follow("See one way")
    assert phone.texts(".replay-board .unseen") == ["0 cards", "0 cards", "2 cards"]
    assert phone.texts(".caveats p") == [
        "These are not the real cards. The referee chose them to give the same tricks and trees."
    ]
    assert phone.follow("Trick ›").texts(".pledged bdi") == ["Ben"]
    assert len(phone.page.css(".pledged .face.sea .tree")) == 2
    winners = phone.texts(".won bdi")
    for _ in range(3):
        winners += phone.follow("Trick ›").texts(".won bdi")
        assert phone.texts(".pledged") == []
    assert winners == ["Chloé", "Ana", "Ben", "Chloé"]


def test_the_replay_says_when_it_changed_the_pledges(following):
    won_by(following.tap("Sea 2 trees", seat="2"), "Ben")
    phone = stop_and_save(following, TALLY).follow("See one way")
    assert "some of its pledges are different" in phone.text
    assert phone.follow("Trick ›").texts(".won bdi") == ["Ben"]


def test_the_replay_says_when_the_board_does_not_fit(app):
    phone = Phone(app).start(NAMES[:3])
    for _ in range(7):  # Five pledges without a tree, and a suit has four such cards.
        phone.tap("Sea", ".suits")
    phone.play([[(4, 0), (3, 0), (3, 0)]]).follow("See one way")
    assert "The trump board in this replay differs" in phone.text


def test_winners_that_contradict_the_tally_have_no_replay(following):
    phone = stop_and_save(won_by(following, *["Ben"] * 4), TALLY)
    assert "Round 1, explained" in phone.text
    assert "See one way" not in phone.text
    assert "nothing to replay" in phone.open(f"{phone.table}/rounds/1/replay").notice
