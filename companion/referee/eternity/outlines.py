"""A witness's first step: who leads, pledges and wins in each trick."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from companion.games.eternity.deal import Deal
from companion.games.eternity.tally import Tally
from companion.games.eternity.winner_order import winner_orders

Seats = tuple[int, ...]


class Outline(NamedTuple):
    leader: int
    pledgers: Seats
    winner: int

    def turns(self, deal: Deal) -> list[tuple[int, bool]]:
        """Each seat in turn, and whether it pledges. Of two cards, it pledges the second."""
        order = deal.turn_order(self.leader)
        return [
            (seat, seat in self.pledgers and seat not in order[index + 1 :])
            for index, seat in enumerate(order)
        ]


def outline(
    deal: Deal, tallies: Sequence[Tally], leader: int | None, last_trick: int | None
) -> tuple[Outline, ...]:
    """For tallies that the pad accepts, whose order of winners is known to leave room."""
    winners = next(winner_orders(deal, tallies, leader, last_trick))
    leaders = (winners[0] if leader is None else leader, *winners)

    @cache
    def place(index: int, needs: Seats) -> tuple[Outline, ...] | None:
        if index == deal.tricks:
            return None if any(needs) else ()
        busy = () if deal.plays_twice else (leaders[index], winners[index])
        free = [seat for seat, need in enumerate(needs) if need and seat not in busy]
        free.sort(key=lambda seat: -needs[seat])
        for pledgers in combinations(free, min(len(free), deal.pledges_per_trick)):
            left = tuple(need - (seat in pledgers) for seat, need in enumerate(needs))
            if (rest := place(index + 1, left)) is not None:
                return (Outline(leaders[index], pledgers, winners[index]), *rest)
        return None

    outlines = place(0, tuple(tally.fewest_pledges for tally in tallies))
    assert outlines, "The pad's check promised room for every pledge."
    return outlines
