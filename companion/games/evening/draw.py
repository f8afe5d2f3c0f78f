"""The draw: seating the players who are present at tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import accumulate, chain, pairwise
from random import Random
from typing import TypeVar

from companion.games.refusal import Refusal

PLAYERS = range(6, 101)
SITTINGS = range(1, 21)
SMALLEST_TABLE, USUAL_TABLE = 3, 4

_TRIES = 12_000
_WORSE_SWAP_CHANCE = 0.03
"""The chance of accepting a swap that repeats one more pair. Without it the search gets stuck."""

_TIMES_IN_A_FIELD_OF_FOUR = ((0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))

Seating = list[list[str]]

_Item = TypeVar("_Item")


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
    players: Iterable[str],
    ranks: Mapping[str, int],
    sizes: Sequence[int],
    random: Random,
    fixed: Mapping[str, int] = {},
) -> Seating:
    """Seat neighbours in the ranking together. Ties are broken at random.

    `fixed` gives the table number, from 1, of each player who must stay at one table.
    """
    ranked = sorted(_shuffled(players, random), key=ranks.__getitem__)
    return _with_fixed(_seated(ranked, sizes), fixed)


def mix(
    players: Iterable[str],
    earlier: Sequence[Sequence[str]],
    sizes: Sequence[int],
    random: Random,
    fixed: Mapping[str, int] = {},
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

    def pairs_repeated(tables: Seating) -> int:
        return sum(repeats(player, table) for table in tables for player in table) // 2

    at_random = _seated(_shuffled(players, random), sizes)
    patterns = _shuffled(_rotations(earlier[: len(sizes)], at_random), random)
    tables = min((_with_fixed(each, fixed) for each in (*patterns, at_random)), key=pairs_repeated)
    places = [(t, seat) for t in tables for seat, player in enumerate(t) if player not in fixed]
    repeated = pairs_repeated(tables)
    fewest, best = repeated, [list(table) for table in tables]
    for _ in range(_TRIES if len(tables) > 1 and places else 0):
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


def with_first_seats_spread(
    seating: Seating, earlier: Iterable[Sequence[str]], random: Random
) -> Seating:
    """Shuffle each table, and give its first seat to somebody who has had that seat least."""
    times_first, tables = Counter(table[0] for table in earlier), []
    for table in seating:
        order = _shuffled(table, random)
        first = order.index(min(order, key=times_first.__getitem__))
        tables.append(order[first:] + order[:first])
    return tables


def _rotations(first: Sequence[Sequence[str]], seating: Seating) -> Iterator[Seating]:
    """Yield the seatings in which each seat of the first sitting moves on by its own step.

    A search for one sitting can leave the next with no way to avoid repeats, and these never do
    if the number of tables is 4 or a prime. There are none if the players or sizes have changed.
    """
    count, size = len(seating), len(seating[0])
    same_players = {*chain(*first)} == {*chain(*seating)}
    if not same_players or any(len(table) != size for table in (*first, *seating)):
        return
    if count == size == len(_TIMES_IN_A_FIELD_OF_FOUR[0]):
        for steps in _TIMES_IN_A_FIELD_OF_FOUR:
            yield [[first[n ^ step][seat] for seat, step in enumerate(steps)] for n in range(count)]
        yield [list(same_seat) for same_seat in zip(*first, strict=True)]
        return
    for step in range(1, count):
        yield [[first[(n + step * s) % count][s] for s in range(size)] for n in range(count)]


def _with_fixed(seating: Seating, fixed: Mapping[str, int]) -> Seating:
    """Move each fixed player to their table, or to the last if there are fewer tables.

    Their whole table moves with them if it can, so that it keeps the same players.
    """
    tables, settled = [list(table) for table in seating], set[str]()
    for player, number in fixed.items():
        now = next(index for index, table in enumerate(tables) if player in table)
        here, there = tables[now], tables[wanted := min(number, len(tables)) - 1]
        free = [seat for seat, other in enumerate(there) if other not in settled]
        if settled.isdisjoint(here + there):
            tables[now], tables[wanted] = there, here
        elif here is not there and free:
            here[here.index(player)], there[free[-1]] = there[free[-1]], player
        settled.add(player)
    return tables


def _shuffled(items: Iterable[_Item], random: Random) -> list[_Item]:
    random.shuffle(order := list(items))
    return order


def _seated(order: list[str], sizes: Sequence[int]) -> Seating:
    """Split the players, in this order, into tables of these sizes."""
    return [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
