"""Compare random rounds a second on one core: our batch engine against OpenSpiel's Oh Hell.

This needs the `benchmark` extra. The two take turns, so that both run under the same load.
"""

import os
from statistics import median
from time import perf_counter

import pyspiel

from companion.referee.eternity.simulation import simulate

TURNS = 7
OH_HELL = "oh_hell(players=4,num_suits=4,num_cards_per_suit=11,num_tricks_fixed=10)"


def eternity(seed: int, rounds: int = 400_000) -> float:
    """Return how many rounds a second the batch engine plays."""
    start = perf_counter()
    played = sum(lot.rounds for lot in simulate(4, rounds, seed))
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
    turns = [(eternity(seed), oh_hell(seed)) for seed in range(TURNS)]
    ratios = [ours / theirs for ours, theirs in turns]
    print(f"Eternity, batch engine: {median(ours for ours, _ in turns):9,.0f} rounds a second")
    print(f"Oh Hell, OpenSpiel:     {median(theirs for _, theirs in turns):9,.0f} rounds a second")
    print(f"Ratio: median {median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f}")


if __name__ == "__main__":
    main()
