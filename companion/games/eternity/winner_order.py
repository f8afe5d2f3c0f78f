"""Finding an order of trick winners that leaves everybody room to pledge.

With three players or more, nobody pledges in a trick that they lead or win. By Hall's theorem
the pledges fit into an order exactly when every group of players has as many places open to it
as its members need. So the search carries each group's spare places, and backtracks as soon as
one group runs out.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import sub

from companion.games.eternity.deal import Deal
from companion.games.eternity.tally import Tally

Counts = tuple[int, ...]


def fits_in_runs(
    deal: Deal, tallies: Sequence[Tally], leader: int | None, last_trick: int | None
) -> bool:
    """Return True if a quick greedy search finds a way for every player to earn their trees.

    False proves nothing. Each player wins all their tricks in a row, and whoever needs the most
    pledges (cards laid aside for trees) makes the next one. This decides most real rounds.
    """
    if deal.plays_twice:
        return True
    seats = range(deal.players)
    needs = [tally.fewest_pledges for tally in tallies]
    for winner in sorted(seats, key=lambda seat: (seat == last_trick, needs[seat])):
        for _ in range(tallies[winner].tricks):
            free = [seat for seat in seats if needs[seat] and seat not in (leader, winner)]
            for seat in sorted(free, key=needs.__getitem__)[-deal.pledges_per_trick :]:
                needs[seat] -= 1
            leader = winner
    return not any(needs)


def winner_orders(
    deal: Deal, tallies: Sequence[Tally], leader: int | None, last_trick: int | None
) -> Iterator[Counts]:
    """Yield every order of trick winners in which all the players could earn their trees.

    Trees are earned by pledging (laying aside) a card, and who leads and wins a trick limits who
    may. Orders in which the leader keeps winning are tried first.
    """
    seats = range(deal.players)
    pledgers = [] if deal.plays_twice else [seat for seat in seats if tallies[seat].trees]
    groups = [set(group) for size in seats for group in combinations(pledgers, size + 1)]
    dead_ends: set[tuple[Counts, int | None, Counts]] = set()

    def places(group: set[int], *busy: int | None) -> int:
        """Return how many pledges the group can make in a trick in which `busy` seats cannot."""
        return min(deal.pledges_per_trick, len(group.difference(busy)))

    @cache
    def closed_by_leading(leader: int | None, winner: int) -> Counts:
        """Return how many chances to pledge each group of players loses by who leads this trick."""
        return tuple(places(group, winner) - places(group, winner, leader) for group in groups)

    def search(wins: Counts, leader: int | None, spare: Counts) -> Iterator[Counts]:
        if min(spare, default=0) < 0 or (wins, leader, spare) in dead_ends:
            return
        if not any(wins):
            yield ()
            return
        if last_trick is not None and not wins[last_trick]:
            return
        found = False
        for winner in sorted(seats, key=lambda seat: (seat != leader, seat == last_trick)):
            if not wins[winner]:
                continue
            wins_left = tuple(count - (seat == winner) for seat, count in enumerate(wins))
            spare_left = tuple(map(sub, spare, closed_by_leading(leader, winner)))
            for rest in search(wins_left, winner, spare_left):
                found = True
                yield (winner, *rest)
        if not found:
            dead_ends.add((wins, leader, spare))

    # Winning a trick costs the same places in any order. Only the places lost by leading a trick
    # without winning it depend on the order.
    spare = tuple(
        sum(tallies[seat].tricks * places(group, seat) for seat in seats)
        - sum(tallies[seat].fewest_pledges for seat in group)
        for group in groups
    )
    return search(tuple(tally.tricks for tally in tallies), leader, spare)
