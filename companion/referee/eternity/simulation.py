"""Many rounds, summed up in bounded memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from companion.games.eternity.deal import deal_for
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.games.eternity.tally import Tally
from companion.games.game import Record
from companion.referee.eternity.batch import Batch
from companion.referee.eternity.playing import play_round
from companion.referee.eternity.records import to_record
from companion.referee.eternity.round import deal

BATCH_SIZE = 8192  # Large enough to hide NumPy's overhead, small enough to stay in the cache.


@dataclass(frozen=True)
class PlayedRounds:
    """Some finished rounds. Their records are built only if they are read."""

    rounds: int
    tallies: Counter[Tally]
    records: Iterable[Record]


def simulate(players: int, count: int, seed: int, bot: str = "random") -> Iterator[PlayedRounds]:
    """Play `count` rounds with the named bot in every seat, and yield them in chunks."""
    if bot == "random":
        return _in_batches(players, count, seed)
    return _one_by_one(players, count, seed, bot)


def means(tallies: Counter[Tally]) -> dict[str, float]:
    """Return a player's mean points, mean trees and rate of harmony (as many trees as tricks).

    `tallies` counts how often each result occurred. Points use the first round's bonus.
    """
    rows = [
        (times * tally.score(CLASSIC_BONUSES[0]), times * tally.harmony, times * tally.trees)
        for tally, times in tallies.items()
    ]
    points, harmony, trees = (sum(column) / tallies.total() for column in zip(*rows, strict=True))
    return {"mean_points": points, "harmony_rate": harmony, "mean_trees": trees}


def _in_batches(players: int, count: int, seed: int) -> Iterator[PlayedRounds]:
    """Simulate rounds of random play with the NumPy engine."""
    size, random = deal_for(players), np.random.default_rng(seed)
    base = size.most_trees_each + 1
    for done in range(0, count, BATCH_SIZE):
        batch = Batch(size, rounds := min(BATCH_SIZE, count - done), random)
        while not batch.over:
            batch.play_at_random()
        counts = np.bincount((batch.tricks.astype(np.intp) * base + batch.trees).ravel()).tolist()
        tallies = {Tally(*divmod(key, base)): times for key, times in enumerate(counts) if times}
        yield PlayedRounds(rounds, Counter(tallies), batch.records())


def _one_by_one(players: int, count: int, seed: int, bot: str) -> Iterator[PlayedRounds]:
    """Simulate rounds with the reference engine."""
    random = Random(seed)
    for _ in range(count):
        round_seed = random.getrandbits(64)
        round = play_round(deal(players, round_seed), round_seed, bot=bot)
        yield PlayedRounds(1, Counter(round.tallies), map(to_record, [round]))
