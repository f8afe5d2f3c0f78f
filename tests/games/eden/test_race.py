"""The rulings, in worked positions. Seat 0 is to move."""

from collections import Counter
from random import Random

import pytest

from companion.games.eden.board import ARMS, EDEN, FACES, PRISON
from companion.games.eden.race import Race
from companion.games.refusal import Refusal
from companion.web.games.eden import drawing
from tests.games.eden.random_play import options, states


def race(*tokens, any_roll=False):
    """With two players, the other's step 1 is seat 0's 25. With four, the next seat's is 13."""
    return Race(ARMS[len(tokens)], tuple(map(tuple, tokens)), 0, any_roll)


@pytest.mark.parametrize(
    ("tokens", "step", "roll", "why"),
    [
        pytest.param([[0], [0]], 0, 5, "needs_six", id="prison without a 6"),
        pytest.param([[0], [0]], 0, 6, None, id="prison with a 6"),
        pytest.param([[0, 3], [0]], 0, 6, "passes_own", id="own token outside prison"),
        pytest.param([[0], [26, 28]], 0, 6, "passes_two", id="two others outside prison"),
        pytest.param([[0, 6, 6], [0]], 0, 6, "barrier", id="own barrier on step 6"),
        pytest.param([[10, 12], [0]], 10, 2, None, id="joining one's own"),
        pytest.param([[10, 12], [0]], 10, 3, "passes_own", id="passing one's own"),
        pytest.param([[10, 10], [0]], 10, 3, None, id="leaving one's barrier"),
        pytest.param([[24], [2, 2]], 24, 1, None, id="short of a barrier"),
        pytest.param([[24], [2, 2]], 24, 2, "barrier", id="onto a barrier"),
        pytest.param([[24], [2, 2]], 24, 3, "barrier", id="over a barrier"),
        pytest.param([[24], [1, 3]], 24, 3, None, id="over one and onto another"),
        pytest.param([[24], [1, 3]], 24, 4, "passes_two", id="over two apart"),
        pytest.param([[12], [1], [38], [0]], 12, 4, None, id="over two colours"),
        pytest.param([[47], [25, 25]], 47, 3, None, id="turning off before a barrier"),
        pytest.param([[47], [49, 49]], 47, 3, None, id="another's private path"),
        pytest.param([[47, 50], [0]], 47, 4, "passes_own", id="passing on the private path"),
        pytest.param([[47, 50, 50], [0]], 47, 3, "barrier", id="three on the private path"),
        pytest.param([[52, 55, 55], [55]], 52, 3, None, id="Eden holds any number"),
        pytest.param([[52], [0]], 52, 4, "overshoots", id="past Eden"),
        pytest.param([[52], [0]], 51, 1, "no_token", id="an empty step"),
        pytest.param([[52, 55], [0]], 55, 1, "no_token", id="out of Eden"),
    ],
)
def test_what_holds_a_token_back(tokens, step, roll, why):
    refusal = race(*tokens).why_not(step, roll)
    assert (refusal and refusal.code) == (why and f"eden_{why}")


def test_a_token_leaves_prison_by_its_roll_and_a_six_gives_no_extra_one():
    assert race([0, 0], [0]).play(6, 0) == race([6, 0], [0])._replace(turn=1)
    assert race([0, 0], [0], any_roll=True).play(3, 0).tokens[0] == (3, 0)
    assert race([0, 20], [0]).movable(6) == [0, 20]


def test_only_the_token_landed_on_goes_back_to_prison():
    assert race([24], [1, 3]).play(3, 24).tokens == ((27,), (1, 0))
    assert race([0], [30]).play(6, 0).tokens == ((6,), (0,))
    assert race([35], [0], [0], [1]).play(2, 35).tokens == ((37,), (0,), (0,), (0,))


def test_a_roll_is_lost_only_if_nothing_can_move():
    assert race([0, 54], [0]).play(2, None).turn == 1
    with pytest.raises(Refusal, match="eden_must_move"):
        race([0, 54], [0]).play(1, None)


def test_the_last_token_home_wins_and_ends_the_race():
    assert race([54, 53], [0]).play(1, 54).winner is None
    won = race([55, 53], [0]).play(2, 53)
    assert (won.winner, won.home) == (0, (2, 0))
    with pytest.raises(Refusal, match="eden_over"):
        won.play(1, None)


@pytest.mark.parametrize("players", ARMS)
def test_every_game_ends_and_no_drawn_square_holds_three_tokens_or_two_colours(players):
    random = Random(players)
    for _ in range(8):
        for state in states(players, options(players, random), random):
            assert state.moves < 5000
            standing = Counter(
                (drawing.square(arm, step), arm)
                for arm, steps in zip(state.race.arms, state.race.tokens, strict=True)
                for step in steps
                if PRISON < step < EDEN
            )
            assert max(standing.values(), default=0) <= 2
            assert len({square for square, _ in standing}) == len(standing)
        assert state.standings.winners == (state.latest.seat,)


def test_the_drawn_track_runs_anticlockwise_and_skips_the_coloured_ends():
    steps = (1, 6, 7, 12, 13, 48, 49, 54)
    squares = [tuple(at / drawing.SQUARE for at in drawing.square(0, step)) for step in steps]
    assert squares == [(1, 7), (1, 2), (2, 1), (7, 1), (7, -1), (-1, 7), (0, 7), (0, 2)]


def test_a_barrier_never_stops_everybody():
    blocked = race([24, 24], [1, 1])
    assert not any(blocked.movable(roll) for roll in FACES)
    assert blocked.play(1, None).movable(1) == [1]
