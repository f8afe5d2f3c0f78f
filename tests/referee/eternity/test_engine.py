import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.eternity.deal import DEALS
from companion.games.eternity.faults import find_fault
from companion.referee import Refusal, deal, play_game, play_round, replay, to_record
from tests.referee.eternity.scenes import after, arranged, cards


@pytest.fixture
def round():
    """Sky is trump. Seat 1 has no Sea, and seat 2 has only Earth."""
    return arranged("sky-13..14", "sea-1..9 earth-14", "sky-1..9 earth-13", "earth-1..10")


def playable(round):
    return {play.card for play in round.legal_plays() if not play.pledge}


def refusal_of(round, text):
    with pytest.raises(Refusal) as refused:
        after(round, text)
    return refused.value.code


def test_one_follows_else_trumps_else_plays_anything(round):
    assert playable(after(round, "earth-14")) == set(cards("earth-13"))
    assert playable(after(round, "sea-9")) == set(cards("sky-1..9"))
    assert playable(after(round, "sea-9 sky-1")) == set(cards("earth-1..10"))
    assert refusal_of(round, "earth-14 sky-1") == "must_follow"
    assert refusal_of(round, "sea-9 earth-13") == "must_trump"
    assert refusal_of(round, "sky-1") == "not_held"


@pytest.mark.parametrize(
    ("plays", "winner"),
    [("sea-9 sky-1 earth-10", 1), ("earth-14 earth-13 earth-10", 0), ("sea-1 sky-9* earth-10", 0)],
)
def test_the_best_trump_wins_else_the_best_of_the_led_suit_and_leads(round, plays, winner):
    assert after(round, plays).turn == winner


def test_any_card_may_be_pledged_but_not_the_lead_nor_past_the_limit(round):
    assert after(round, "earth-14 sky-5*").tallies[1].trees == 1
    assert refusal_of(round, "sea-1*") == "lead_pledged"
    assert refusal_of(round, "sea-1 sky-1* earth-1*") == "pledge_limit"


def test_five_players_may_pledge_twice_in_a_trick():
    round = arranged("sky-13..14", "sea-1", "sea-2", "sea-3", "sea-4", "sea-5")
    assert refusal_of(after(round, "sea-1 sea-2* sea-3*"), "sea-4*") == "pledge_limit"


def test_trump_shifts_only_once_the_trick_is_won():
    round = arranged("sky-14 earth-14", "sea-1..10", "earth-1..10", "sky-1..9 earth-11")
    round = after(round, "sea-1 earth-1*")
    assert (round.trump, playable(round)) == ("sky", set(cards("sky-1..9")))
    assert after(round, "sky-1").trump == "earth"


def test_two_players_go_leader_other_other_leader_and_a_pledger_can_win():
    round, turns = arranged("sky-13..14", "sea-1..7", "sea-8..14"), []
    for card in ("sea-1", "sea-10*", "sea-8", "sea-2"):
        turns.append(round.turn)
        round = after(round, card)
    assert (turns, round.tallies) == ([0, 1, 1, 0], ((0, 0), (1, 2)))
    assert after(round, "sea-9 sea-3 sea-4 sea-11*").tallies[1] == (2, 4)


@given(st.integers(2, 5), st.integers(0, 2**32), st.sampled_from(["random", "steady"]))
def test_the_pad_accepts_every_round_played_and_its_record_replays(players, seed, bot):
    leader = seed % players
    round = play_round(deal(players, seed, leader=leader), seed, bot=bot)
    assert find_fault(DEALS[players], round.tallies, leader, round.last_trick) is None
    assert (round.hands, round.legal_plays()) == (((),) * players, [])
    assert replay(to_record(round)) == round


def test_the_same_seed_gives_the_same_game():
    assert play_game(3, 7) == play_game(3, 7) != play_game(3, 8)


@pytest.mark.parametrize("players", DEALS)
@pytest.mark.parametrize("dealer", ["last_trick", "lowest_score"])
@pytest.mark.parametrize("target", [None, 20])
def test_whole_games_follow_the_mode_and_the_dealer_rule(players, dealer, target):
    game = play_game(players, 1, bot="steady", target=target, dealer=dealer)
    totals, leader = [0] * players, 0
    for round, bonus in zip(game.rounds, [3] * 99 if target else [2, 4, 7], strict=not target):
        assert to_record(round)["leader"] == leader
        assert replay(to_record(round)) == round
        assert not target or max(totals) < target
        scores = [tally.score(bonus) for tally in round.tallies]
        leader = round.last_trick if dealer == "last_trick" else scores.index(min(scores))
        for seat, score in enumerate(scores):
            totals[seat] += score if not target or score == max(scores) else 0
    assert list(game.totals) == totals
    assert not target or max(totals) >= target
    assert {totals[seat] for seat in game.winners} == {max(totals)}
