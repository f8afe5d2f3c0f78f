"""Time retelling a round, from tallies near the limits and taps that often contradict them."""

import argparse
from contextlib import suppress
from random import Random
from statistics import median
from time import process_time

from benchmarks.witnesses import draw
from companion.games.eternity.board import Board
from companion.games.eternity.cards import CARDS_PER_TREE_COUNT, Suit
from companion.games.eternity.deal import DEALS, STARTING_CARDS, Deal
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from companion.games.eternity.tricks import Pledge, Tricks
from companion.referee import Refusal
from companion.referee.eternity.retelling import EnteredRound, retell, winners_fit


def draw_clues(deal: Deal, random: Random) -> EnteredRound | None:
    """Return random clues to a round, or None if its random tallies are impossible.

    Half have only a trump board. Half favour one suit, which leaves few of it for the tricks.
    """
    drawn, seats = draw(deal, random), range(deal.players)
    tallies = tuple(map(Tally, drawn["tricks"], drawn["trees"]))
    leader, last_trick = drawn["leader"], drawn["last_trick"]
    if find_fault(deal, tallies, leader, last_trick):
        return None
    suits = [Suit.SEA] * random.choice([0, 4]) + list(Suit)
    later = random.randint(0, deal.most_pledges) if leader is None else 0
    board = Board(tuple(Suit), tuple(random.choices(suits, k=STARTING_CARDS + later)))
    if leader is None:
        return EnteredRound(deal, tallies, last_trick, board, None)
    tricks = Tricks(deal, leader)
    for winner in random.sample(seats, random.randint(0, deal.tricks), counts=drawn["tricks"]):
        for seat in random.sample(seats, random.randint(0, deal.pledges_per_trick)):
            with suppress(Refusal):
                pledge = Pledge(seat, random.choice(suits), random.choice([*CARDS_PER_TREE_COUNT]))
                tricks.pledge(pledge).win(winner)
                tricks.pledge(pledge).placed(board)
                tricks = tricks.pledge(pledge)
        board, tricks = tricks.placed(board), tricks.win(winner)
    return EnteredRound(deal, tallies, last_trick, board, tricks)


def measure(deal: Deal, count: int) -> None:
    random, offers, retellings = Random(deal.players), [], []
    for clues in filter(None, (draw_clues(deal, random) for _ in range(count))):
        for work, times in ((winners_fit, offers), (retell, retellings)):
            start = process_time()
            work(clues)
            times.append(process_time() - start)
    print(
        f"{deal.players} players: {len(retellings)} rounds, "
        f"median {median(retellings) * 1e3:.1f} ms, worst {max(retellings) * 1e3:.0f} ms; "
        f"offering the link, median {median(offers) * 1e3:.2f} ms, worst {max(offers) * 1e3:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2_000, help="draws for each player count")
    for deal in DEALS.values():
        measure(deal, parser.parse_args().count)
