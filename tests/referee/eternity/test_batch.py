"""The NumPy engine restates the rules, so it is held to the reference move by move."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from companion.games.eternity.cards import DECK, Suit, read_card
from companion.games.eternity.deal import DEALS
from companion.games.eternity.following import Play
from companion.referee import replay
from companion.referee.eternity.batch import DealtBatch
from companion.referee.eternity.batch_bots import seated_plays
from companion.referee.eternity.bots import steady_bot
from companion.referee.eternity.round import begin, dealt_of, table_of
from companion.referee.eternity.simulation import BATCH_SIZE, Simulation


def cards_in(mask):
    return [card for index, card in enumerate(DECK) if mask >> index & 1]


def watched(bots, size):
    """A finished batch, and what it said before each move."""
    random, said = np.random.default_rng(len(bots)), []
    batch = DealtBatch(DEALS[len(bots)], size, random)
    while not batch.over:
        said.append([array.tolist() for array in (batch.turn, batch.trump, *batch.legal())])
        batch.play(*seated_plays(batch, bots, random))
    return batch, said


@pytest.mark.parametrize("players", DEALS)
def test_turn_trump_and_legal_moves_match_the_reference(players):
    batch, said = watched(["random"] * players, 120)
    for index, record in enumerate(batch.records()):
        round = begin(dealt_of(replay(record)))
        for play, arrays in zip(record["plays"], said, strict=True):
            turn, trump, playable, pledgeable = (array[index] for array in arrays)
            legal = [Play(turn, card) for card in cards_in(playable)]
            legal += [Play(turn, card, True) for card in cards_in(pledgeable)]
            assert (list(Suit)[trump], set(legal)) == (round.trump, set(round.legal_plays()))
            round = round.play(Play(play["seat"], read_card(play["card"]), play["pledge"]))
        assert round.tallies == tuple(zip(batch.tricks.T[index], batch.trees.T[index], strict=True))


@pytest.mark.parametrize("players", DEALS)
@pytest.mark.parametrize("first_bot", ["steady", "random"])
def test_steady_makes_the_same_move_as_in_the_reference(players, first_bot):
    bots = [first_bot] + ["steady"] * (players - 1)
    for played in map(replay, watched(bots, 50)[0].records()):
        round = begin(dealt_of(played))
        for play in table_of(played).plays:
            assert bots[play.seat] == "random" or play == steady_bot(round.view(), None)
            round = round.play(play)


def test_the_shuffle_is_even_and_so_is_the_choice_among_moves():
    batch, said = watched(["random"] * 4, 4000)
    records = list(batch.records())
    turned_up = Counter(record["start"][0] for record in records)
    assert len(turned_up) == 42
    assert 60 < min(turned_up.values()) <= max(turned_up.values()) < 135  # 95 are expected.

    places = []  # Where the second seat's first move stood among its legal ones, from 0 to 1.
    for record, playable, pledgeable in zip(records, *said[1][2:], strict=True):
        moves = [(str(card), False) for card in cards_in(playable)]
        moves += [(str(card), True) for card in cards_in(pledgeable)]
        play = record["plays"][1]
        places.append((moves.index((play["card"], play["pledge"])) + 0.5) / len(moves))
    assert np.quantile(places, [0.25, 0.5, 0.75]) == pytest.approx([0.25, 0.5, 0.75], abs=0.03)


def test_rounds_come_in_parts_of_bounded_size():
    parts = Simulation(("random",) * 4, 2 * BATCH_SIZE + 5, seed=1).run()
    assert [part.count for part in parts] == [BATCH_SIZE, BATCH_SIZE, 5]


def test_steady_reaches_harmony_at_least_twice_as_often_as_random():
    random, steady = (
        next(Simulation((bot,) * 4, 5000, seed=1).run()).figure("harmony", range(4)).mean
        for bot in ("random", "steady")
    )
    assert steady >= 2 * random


def test_only_the_simulator_loads_numpy():
    script = "import sys, companion.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
