"""Compare rounds a second on one core: our batch engine's two bots, and OpenSpiel's Oh Hell.

This needs the `benchmark` extra. They take turns, so that all run under the same load.
"""

import os
from operator import truediv
from statistics import median
from time import perf_counter

import pyspiel

from companion.referee.eternity.simulation import Simulation

TURNS = 7
OH_HELL = "oh_hell(players=4,num_suits=4,num_cards_per_suit=11,num_tricks_fixed=10)"


def eternity(seed: int, bot: str, rounds: int = 400_000) -> float:
    """Return how many rounds a second the batch engine plays."""
    start = perf_counter()
    played = sum(part.count for part in Simulation((bot,) * 4, rounds, seed).run())
    return played / (perf_counter() - start)


def oh_hell(seed: int, rounds: int = 20_000) -> float:
    """Return how many rounds a second OpenSpiel plays."""
    game = pyspiel.load_game(OH_HELL)
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(4)]
    start = perf_counter()
    for number in range(rounds):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed + number)
    return rounds / (perf_counter() - start)


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    turns = [
        (eternity(seed, "random"), eternity(seed, "steady"), oh_hell(seed)) for seed in range(TURNS)
    ]
    random, steady, theirs = zip(*turns, strict=True)
    for name, speeds in (("Random", random), ("Steady", steady), ("Oh Hell", theirs)):
        print(f"{name}: {median(speeds):,.0f} rounds a second")
    for name, ours, other in (
        ("Random ÷ Oh Hell", random, theirs),
        ("Steady ÷ random", steady, random),
    ):
        ratios = list(map(truediv, ours, other))
        print(f"{name}: median {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main()
