from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings

from companion.games.eternity.deal import DEALS
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from tests.games.eternity.tallies import near_the_limit


def verdict(tricks, trees, **entered):
    fault = find_fault(DEALS[len(tricks)], tuple(map(Tally, tricks, trees)), **entered)
    return fault and fault.code


@pytest.mark.parametrize(
    ("tricks", "trees", "entered", "code"),
    [
        ([4, 3, 2, 1], [4, 3, 2, 1], {}, None),
        ([4, 3, 2, 0], [0, 0, 0, 0], {}, "tricks_missing"),
        ([4, 3, 2, 2], [0, 0, 0, 0], {}, "tricks_extra"),
        ([10, 0, 0, 0], [1, 0, 0, 0], {}, "won_every_trick"),
        ([7, 1, 1, 1], [7, 0, 0, 0], {}, "no_room"),
        ([7, 1, 1, 1], [6, 0, 0, 0], {}, None),
        ([7, 1, 1, 1], [6, 0, 0, 0], {"last_trick": 0}, None),
        ([7, 1, 1, 1], [6, 0, 0, 0], {"last_trick": 1}, "no_order_with_last_trick"),
        ([7, 1, 1, 1], [6, 0, 0, 0], {"leader": 0}, "no_order_with_leader"),
        ([3, 3, 2, 2], [5, 5, 5, 3], {}, "too_many_pledges"),
        ([7, 0], [7, 0], {}, None),
        ([4, 3], [7, 7], {}, "too_many_pledges"),
        ([2, 2, 2, 1, 1], [4, 4, 4, 4, 4], {}, None),
        ([2, 2, 2, 1, 1], [6, 6, 6, 6, 7], {}, None),
        ([2, 2, 2, 1, 1], [6, 6, 6, 6, 8], {}, "too_many_trees"),
        ([5, 5, 0], [10, 10, 0], {}, "no_order"),
        ([7, 0], [0, 0], {"last_trick": 1}, "last_trick_without_tricks"),
        # Possible only if the third player's two tricks are not won in a row.
        ([4, 4, 2], [10, 10, 0], {"leader": 0, "last_trick": 2}, None),
    ],
)
def test_the_tally_table(tricks, trees, entered, code):
    assert verdict(tricks, trees, **entered) == code


def can_be_played(tricks, trees, leader, last_trick):
    """The rule read word for word: try every winner and every set of pledgers in every trick."""
    seats = range(len(tricks))
    allowance = 2 if len(tricks) == 5 else 1
    needs = tuple((count + 1) // 2 for count in trees)
    if last_trick is not None and not tricks[last_trick]:
        return False
    if len(tricks) == 2:
        return sum(needs) <= 7

    @cache
    def play(wins, needs, leader):
        if sum(needs) > sum(wins) * allowance:
            return False
        if not any(wins):
            return last_trick in (None, leader)
        for winner in (seat for seat in seats if wins[seat]):
            free = [seat for seat in seats if needs[seat] and seat not in (leader, winner)]
            for pledgers in combinations(free, min(allowance, len(free))):
                wins_left = tuple(wins[seat] - (seat == winner) for seat in seats)
                needs_left = tuple(needs[seat] - (seat in pledgers) for seat in seats)
                if play(wins_left, needs_left, winner):
                    return True
        return False

    leaders = seats if leader is None else [leader]
    return sum(trees) <= 31 and any(play(tuple(tricks), needs, first) for first in leaders)


@settings(max_examples=1500)
@given(near_the_limit())
def test_the_check_agrees_with_trying_every_way_to_play(tally):
    tricks, trees, leader, last_trick = tally
    accepted = verdict(tricks, trees, leader=leader, last_trick=last_trick) is None
    assert accepted == can_be_played(tricks, trees, leader, last_trick)
