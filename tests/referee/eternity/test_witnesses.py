from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.eternity.deal import DEALS
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from companion.referee import Refusal, replay, to_record, witness
from tests.games.eternity.tallies import near_the_limit


def agrees_with_the_pad(tricks, trees, leader=None, last_trick=None, tiles=("sea", "sky", "earth")):
    """Whether there was a witness. It fails if the referee and the pad disagree."""
    tallies = tuple(map(Tally, tricks, trees))
    if find_fault(DEALS[len(tricks)], tallies, leader, last_trick):
        with pytest.raises(Refusal):
            witness(tricks, trees, leader=leader, last_trick=last_trick)
        return False
    record = to_record(witness(tricks, trees, leader=leader, last_trick=last_trick, tiles=tiles))
    round = replay(record)
    assert (round.tallies, record["tiles"]) == (tallies, list(tiles))
    assert leader in (None, record["leader"])
    assert last_trick in (None, round.last_trick)
    return True


@settings(max_examples=600)
@given(near_the_limit(), st.permutations(["sea", "sky", "earth"]))
def test_every_accepted_tally_has_a_witness_that_replays(tally, tiles):
    agrees_with_the_pad(*tally, tiles)


def test_every_two_player_tally():
    accepted = [
        agrees_with_the_pad([won, 7 - won], trees)
        for won in range(8)
        for trees in product(range(15), repeat=2)
    ]
    assert sum(accepted) == 8 * 113


@pytest.mark.parametrize(
    "tally",
    [
        ([10, 0, 0, 0], [0, 20, 0, 0]),
        ([10, 0, 0], [0, 0, 20]),
        ([3, 3, 2, 2], [0, 0, 0, 0]),
        ([7, 1, 1, 1], [6, 0, 0, 0]),
        ([4, 4, 2], [10, 10, 0], 0, 2),
        ([8, 0, 0, 0, 0], [0, 0, 0, 0, 0]),
        ([8, 0, 0, 0, 0], [0, 16, 15, 0, 0]),
        ([2, 2, 2, 1, 1], [6, 6, 6, 6, 7]),
        ([6, 2, 0, 0, 0], [2, 0, 0, 0, 0], 0, 1),
    ],
    ids=str,
)
def test_the_extremes(tally):
    assert agrees_with_the_pad(*tally)
