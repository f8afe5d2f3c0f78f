from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.eternity.cards import Suit
from companion.games.refusal import Refusal
from tests.games.eternity.pads import board, lead, move_cells, pad_of, pledge, tracked, win

OPENING = [board("sea"), board("sky"), lead(0)]
STOP = {"do": "stop"}


def test_trump_is_the_longest_column_and_the_leftmost_among_equals():
    cards = [board("sea"), board("earth")]
    assert tracked(4, *cards).tracking.board.trump == "sea"
    assert tracked(4, *cards, tiles=["sky", "earth", "sea"]).tracking.board.trump == "earth"
    assert tracked(4, *cards, board("earth")).tracking.board.trump == "earth"


def test_trump_changes_only_after_the_trick_even_for_a_pledge_of_no_tree():
    pledged = [*OPENING, pledge(1, "sky", 0)]
    assert tracked(4, *pledged).tracking.board.trump == "sea"
    after = tracked(4, *pledged, win(2)).tracking
    assert (after.board.trump, after.tricks.leader) == ("sky", 2)


@pytest.mark.parametrize(
    ("players", "moves", "code"),
    [
        (4, [*OPENING, pledge(0, "sea", 1)], "leader_pledges"),
        (4, [*OPENING, pledge(1, "sea", 1), pledge(2, "sea", 1)], "pledge_limit"),
        (2, [*OPENING, pledge(1, "sea", 1), pledge(0, "sea", 1)], "pledge_limit"),
        (5, [*OPENING, pledge(1, "sea", 1), pledge(1, "sea", 1)], "pledges_twice"),
        (5, [*OPENING, *(pledge(seat, "sea", 1) for seat in (1, 2, 3))], "pledge_limit"),
        (3, [*OPENING, pledge(1, "sea", 1), win(1)], "pledger_wins"),
        (4, [*OPENING, pledge(1, "sea", 3)], "no_such_card"),
        (4, [*OPENING, *[pledge(1, "sea", 0), win(0)] * 5], "no_such_card"),
        (4, [*OPENING, win(4)], "no_such_seat"),
        (4, [*OPENING, board("sea")], "board_follows_tricks"),
        (2, [*OPENING, *[win(0)] * 8], "not_tracking"),
        (4, [*OPENING, STOP, win(0)], "not_tracking"),
        (4, [lead(0), win(0)], "starting_cards_first"),
        (4, [*[board("sea")] * 3, lead(0)], "too_late_to_track"),
        (4, [board("sea")] * 13, "board_full"),
        (5, [board("sea")] * 15, "suit_used_up"),
    ],
)
def test_illegal_moves_are_refused(players, moves, code):
    with pytest.raises(Refusal) as refused:
        tracked(players, *moves)
    assert refused.value.code == code


def test_with_two_players_the_leader_may_pledge_and_still_win():
    round = tracked(2, *OPENING, pledge(0, "sky", 2), win(0))
    assert round.tracking.tricks.tallies == ((1, 2), (0, 0))


def test_the_last_trick_fills_in_the_round():
    moves = [*OPENING, pledge(1, "sky", 2), *[win(0)] * 5, win(1)]
    assert not tracked(2, *moves).filled
    round = tracked(2, *moves, win(1))
    assert (round.tallies, round.last_trick) == (((5, 0), (2, 2)), 1)


def test_a_typed_tally_overrides_what_tracking_filled_in():
    pad = pad_of([[(7, 3), None]], move_cells([*OPENING, *[win(0)] * 7]))
    assert pad.round(1).tallies == ((7, 3), (0, 0))


def test_the_board_carries_on_after_dropping_back():
    round = tracked(4, *OPENING, win(1), STOP, board("sky"))
    assert round.tracking.board.trump == "sky"
    assert not round.tracking.in_play


@given(st.integers(2, 5), st.randoms(use_true_random=False))
def test_whatever_tracking_lets_through_is_a_possible_tally(players, random):
    tracking = tracked(players, *OPENING).tracking
    while tracking.in_play:
        for seat in random.sample(range(players), random.randint(0, players)):
            with suppress(Refusal):
                move = pledge(seat, random.choice(list(Suit)), random.randint(0, 2))
                tracking = tracking.play(move)
        tricks = tracking.in_play
        winners = [seat for seat in range(players) if not tricks.why_not_win(seat)]
        tracking = tracking.play(win(random.choice(winners)))
    assert tracked(players, *tracking.moves).settled
