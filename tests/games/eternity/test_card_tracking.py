import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.refusal import Refusal
from companion.referee import deal, play_round, to_record
from tests.games.eternity.pads import board, tracked, win

OPENING = [board("sky"), board("sky"), {"do": "lead_cards", "seat": 0}]


def by_card(players, text):
    """Each card by the seat on turn. A star marks a pledge."""
    moves = list(OPENING)
    for word in text.split():
        seat = tracked(players, *moves).tracking.cards.turn
        moves.append({"do": "card", "seat": seat, "card": word.rstrip("*"), "pledge": "*" in word})
    return tracked(players, *moves)


def revokes(round):
    return [(r.code, r.details["seat"], r.details["trick"]) for r in round.revokes]


@settings(max_examples=40)
@given(st.integers(2, 5), st.integers(0, 2**32))
def test_a_legal_round_tapped_in_gets_the_referees_tally_and_no_mark(players, seed):
    played = play_round(deal(players, seed), seed)
    record = to_record(played)
    opening = [board(card.split("-")[0]) for card in record["start"]]
    round = tracked(players, *opening, OPENING[2], *({"do": "card"} | p for p in record["plays"]))
    assert (round.tallies, round.last_trick) == (played.tallies, played.last_trick)
    assert (round.settled, round.marked) == (True, False)


def test_a_later_card_gives_a_revoke_away_even_as_a_pledge():
    assert revokes(by_card(3, "sea-9 earth-1 earth-2 sea-8")) == []
    assert revokes(by_card(3, "sea-9 earth-1 earth-2 sea-8 sea-1*")) == [("must_follow", 1, 1)]
    assert revokes(by_card(3, "sea-9 sea-1 earth-2 sea-8 sea-2 sky-1")) == [("must_trump", 2, 1)]
    assert revokes(by_card(2, "sea-9 earth-1 sea-1")) == [("must_follow", 1, 1)]


def test_a_pledge_says_nothing_about_the_hand():
    assert revokes(by_card(3, "sea-9 earth-1* sea-2 sea-8 sea-1")) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("sea-9 sea-1 sea-2 sea-1", "card_twice"),
        ("sea-9*", "lead_pledged"),
        (" ".join(f"sky-{rank}" for rank in range(1, 14)), "suit_used_up"),
    ],
)
def test_cards_that_cannot_be(text, code):
    with pytest.raises(Refusal) as refused:
        by_card(3, text)
    assert refused.value.code == code


def test_a_winner_cannot_be_named_over_the_cards():
    with pytest.raises(Refusal, match="tap_the_cards"):
        tracked(3, *OPENING, win(0))
