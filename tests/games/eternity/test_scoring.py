import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.eternity.tally import Tally
from companion.games.refusal import Refusal
from tests.games.eternity.pads import pad_of
from tests.support.worked_games import CLASSIC, DEAD_HEAT, FIRST_TO_20


def points(pad):
    return [pad.points(round) for round in pad.rounds]


def test_the_worked_classic_game():
    pad = pad_of(CLASSIC)
    assert points(pad) == [(6, 2, 0, 2), (1, 7, 5, 0), (10, 9, 2, 8)]
    assert pad.standings.totals == (17, 18, 7, 10)
    assert pad.standings.ranks == (2, 1, 4, 3)
    assert (pad.standings.winners, pad.tie_break) == ((1,), None)


def test_the_worked_race_to_20():
    pad = pad_of(FIRST_TO_20, target=20)
    assert points(pad) == [(7, 0, 0), (6, 6, 0), (0, 0, 6), (7, 7, 0)]
    assert pad.standings.totals == (20, 13, 6)
    assert pad.standings.winners == (0,)


def test_nobody_wins_before_the_end():
    assert pad_of(CLASSIC[:2]).standings.winners == ()
    assert pad_of(FIRST_TO_20, target=21).standings.winners == ()


def test_equal_totals_go_to_the_better_last_round():
    pad = pad_of([[(4, 3), (3, 2)], [(4, 2), (3, 2)], [(4, 1), (3, 2)]])
    assert pad.standings.totals == (6, 6)
    assert (pad.standings.winners, pad.tie_break) == ((1,), "last_round")


def test_equal_totals_and_last_rounds_share_the_win():
    pad = pad_of(DEAD_HEAT)
    assert (pad.standings.winners, pad.tie_break) == ((0, 1), "shared")


def test_equals_past_the_post_share_the_win():
    pad = pad_of([[(4, 2), (3, 2)], [(4, 2), (3, 2)]], target=4)
    assert (pad.standings.winners, pad.tie_break) == ((0, 1), "shared")


def test_rounds_after_an_earlier_end_stay_but_do_not_count():
    pad = pad_of(FIRST_TO_20, target=13)
    assert len(pad.rounds) == 4
    assert points(pad)[2:] == [None, None]
    assert pad.standings.totals == (13, 6, 0)
    assert pad.why_not_write(3).code == "game_ended"


def test_a_round_with_a_problem_scores_nothing_and_holds_up_the_end():
    pad = pad_of([[(4, 4), (3, 2), (2, 2), (0, 0)], *CLASSIC[1:]])
    assert points(pad)[0] is None
    assert not pad.standings.finished
    assert pad.open_round.number == 1


def test_the_dealer_is_the_last_tricks_winner_only_if_entered():
    assert pad_of(CLASSIC[:1]).dealers(1) == ()
    assert pad_of(CLASSIC[:1]).dealers(2) == ()
    assert pad_of(CLASSIC[:1], {"round/1/last_trick": 2}).dealers(2) == (2,)


def test_the_french_dealer_is_every_lowest_scorer():
    assert pad_of(CLASSIC[:1], dealer="lowest_score").dealers(2) == (2,)
    assert pad_of([[(4, 2), (3, 2)]], dealer="lowest_score").dealers(2) == (0, 1)


def test_the_french_dealer_of_a_race_is_found_before_scores_are_dropped():
    assert pad_of(FIRST_TO_20[:1], dealer="lowest_score", target=20).dealers(2) == (2,)


def test_a_derived_dealer_is_never_used_to_refuse_a_tally():
    rounds = [CLASSIC[0], [(0, 20), (10, 0), (0, 0), (0, 0)]]
    pad = pad_of(rounds, {"round/1/last_trick": 0})
    assert pad.dealers(2) == (0,)
    assert pad.round(2).settled


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"target": 0}, "target_range"),
        ({"target": 1000}, "target_range"),
        ({"target": True}, "not_a_number"),
        ({"dealer": "oldest"}, "not_a_choice"),
        ({"tiles": ["sea", "sea", "sky"]}, "tile_order"),
        ({"taget": 20}, "unknown_option"),
    ],
)
def test_bad_options_are_refused(options, code):
    with pytest.raises(Refusal) as refused:
        pad_of(CLASSIC, **options)
    assert refused.value.code == code


@given(st.integers(0, 10), st.integers(0, 20), st.sampled_from([2, 3, 4, 7]))
def test_harmony_is_the_best_use_of_ones_tricks(tricks, trees, bonus):
    score, best = Tally(tricks, trees).score(bonus), Tally(tricks, tricks).score(bonus)
    assert (score == best) == (trees == tricks)
    assert 0 <= score <= best
