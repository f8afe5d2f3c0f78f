"""Time how long it takes to find a witness or refuse, for tallies near the rules' limits.

The baseline is replaying one record, which is the least that any witness must cost.
"""

import argparse
from random import Random
from statistics import median
from time import perf_counter

from companion.games.eternity.deal import DEALS, Deal
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from companion.referee import Refusal, replay, to_record, witness


def shares(total: int, players: int, random: Random) -> list[int]:
    """Split the total at random into one whole number for each player."""
    cuts = sorted(random.randint(0, total) for _ in range(players - 1))
    return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]


def draw(deal: Deal, random: Random) -> dict:
    """Return a round's random tallies, as arguments for `witness`.

    A third have hardly any pledges, a third any number, and a third the most allowed.
    """
    most = deal.most_pledges
    pledges = random.choice([random.randint(0, 3), random.randint(0, most), most])
    trees = [2 * count - random.randint(0, 1) for count in shares(pledges, deal.players, random)]
    return {
        "tricks": shares(deal.tricks, deal.players, random),
        "trees": [min(max(0, count), deal.most_trees_each) for count in trees],
        "leader": random.choice([None, random.randrange(deal.players)]),
        "last_trick": random.choice([None, random.randrange(deal.players)]),
    }


def measure(deal: Deal, count: int) -> None:
    random, proofs, refusals, replays = Random(deal.players), [], [], []
    for _ in range(count):
        tally = draw(deal, random)
        tallies = tuple(map(Tally, tally["tricks"], tally["trees"]))
        start = perf_counter()
        try:
            round = witness(**tally)
        except Refusal:
            refusals.append(perf_counter() - start)
            assert find_fault(deal, tallies, tally["leader"], tally["last_trick"]), tally
            continue
        proofs.append(perf_counter() - start)
        record, start = to_record(round), perf_counter()
        assert replay(record).tallies == tallies, tally
        replays.append(perf_counter() - start)
    print(
        f"{deal.players} players: {len(proofs)} witnesses, median {median(proofs) * 1e3:.1f} ms "
        f"({median(proofs) / median(replays):.1f} replays), worst {max(proofs) * 1e3:.0f} ms; "
        f"{len(refusals)} refusals, worst {max(refusals) * 1e3:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="tallies for each player count")
    for deal in DEALS.values():
        measure(deal, parser.parse_args().count)
