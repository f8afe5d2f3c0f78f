"""The draw: seating the players who are present at tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import accumulate, pairwise
from random import Random

from companion.games.refusal import Refusal

PLAYERS = range(6, 101)
SITTINGS = range(1, 21)
SMALLEST_TABLE, USUAL_TABLE = 3, 4

_TRIES = 12_000
_WORSE_SWAP_CHANCE = 0.03
"""The chance of accepting a swap that repeats one more pair. Without it the search gets stuck."""

Seating = list[list[str]]


class Draw(StrEnum):
    MIX = "mix"
    STANDINGS = "standings"


def table_sizes(players: int, largest: int) -> list[int]:
    """Return the tables' sizes, largest first, with as many tables of four as possible.

    The sizes differ by one at most.
    """
    ways = [
        [players // tables + (table < players % tables) for table in range(tables)]
        for tables in range(1, players // SMALLEST_TABLE + 1)
    ]
    if not (fitting := [sizes for sizes in ways if sizes[0] <= largest]):
        raise Refusal("no_tables_fit", count=players, fewest=SMALLEST_TABLE, most=largest)
    return max(fitting, key=lambda sizes: sizes.count(USUAL_TABLE))


def by_standings(
    players: Iterable[str], ranks: Mapping[str, int], sizes: Sequence[int], random: Random
) -> Seating:
    """Seat neighbours in the ranking together. Ties are broken at random."""
    return _seated(sorted(_shuffled(players, random), key=ranks.__getitem__), sizes)


def mix(
    players: Iterable[str], earlier: Iterable[Sequence[str]], sizes: Sequence[int], random: Random
) -> Seating:
    """Seat the players so that few pairs from the `earlier` tables meet again.

    The search swaps two players at a time, so it may miss the best seating.
    """
    met: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for table in earlier:
        for player in table:
            met[player].update(other for other in table if other != player)

    def repeats(player: str, table: Iterable[str]) -> int:
        """Return how many times the player has met the players at this table before."""
        times = met[player].get
        return sum([times(other, 0) for other in table])

    tables = _seated(_shuffled(players, random), sizes)
    places = [(table, seat) for table in tables for seat in range(len(table))]
    repeated = sum(repeats(table[seat], table) for table, seat in places) // 2
    fewest, best = repeated, [list(table) for table in tables]
    for _ in range(_TRIES if len(tables) > 1 else 0):
        if not fewest:
            break
        (here, seat), (there, other_seat) = random.choice(places), random.choice(places)
        one, other = here[seat], there[other_seat]
        if here is there or not (before := repeats(one, here) + repeats(other, there)):
            continue
        more = repeats(one, there) + repeats(other, here) - 2 * met[one].get(other, 0) - before
        if more <= 0 or random.random() < _WORSE_SWAP_CHANCE**more:
            here[seat], there[other_seat], repeated = other, one, repeated + more
            if repeated < fewest:
                fewest, best = repeated, [list(table) for table in tables]
    return best


def _shuffled(players: Iterable[str], random: Random) -> list[str]:
    random.shuffle(order := list(players))
    return order


def _seated(order: list[str], sizes: Sequence[int]) -> Seating:
    """Split the players, in this order, into tables of these sizes."""
    return [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
