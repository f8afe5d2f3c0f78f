"""A witness's first step: who leads, pledges and wins in each trick."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from companion.games.eternity.cards import BEST_PLEDGE
from companion.games.eternity.deal import Deal
from companion.games.eternity.tally import Tally
from companion.games.eternity.tricks import Pledge
from companion.games.eternity.winner_order import Counts, winner_orders

Seats = tuple[int, ...]


class Outline(NamedTuple):
    """Who leads, pledges and wins in one trick."""

    leader: int
    pledgers: Seats
    winner: int

    def turns(self, deal: Deal) -> list[tuple[int, bool]]:
        """Return the seat that lays each card of the trick, and whether it pledges that card.

        A player who lays two cards pledges the second.
        """
        order = deal.turn_order(self.leader)
        return [
            (seat, seat in self.pledgers and seat not in order[index + 1 :])
            for index, seat in enumerate(order)
        ]

    def may_pledge(self, deal: Deal) -> list[int]:
        """Return the seats that could still add a pledge to this trick."""
        if len(self.pledgers) == deal.pledges_per_trick:
            return []
        busy = self.pledgers + (() if deal.plays_twice else (self.leader, self.winner))
        return [seat for seat in range(deal.players) if seat not in busy]


Outlines = tuple[Outline, ...]


class KnownTrick(NamedTuple):
    """What a table entered of one trick."""

    winner: int | None
    pledges: tuple[Pledge, ...] = ()
    closed: bool = False
    """Whether it is known that nobody else pledged."""


def outline(
    deal: Deal,
    tallies: Sequence[Tally],
    leader: int | None,
    last_trick: int | None,
    known: Sequence[KnownTrick] = (),
) -> Outlines | None:
    """Work out who could lead, pledge and win each trick to give the players these results.

    The round opens with the `known` tricks. To pledge is to lay a card aside for trees. Return None
    if there is no such round.
    """

    @cache
    def follow(index: int, leader: int | None, wins: Counts, needs: Counts) -> Outlines | None:
        """Choose who leads, pledges and wins each trick from `index` on, or return None.

        `wins` and `needs` are the tricks and the pledges that each seat still needs.
        """
        if index == len(known):
            return _outline_unknown_tricks(deal, wins, needs, leader, last_trick)
        assert leader is not None, "A table that follows the tricks says who leads."
        pledgers = tuple(pledge.seat for pledge in known[index].pledges)
        for winner in range(deal.players):
            if not wins[winner] or known[index].winner not in (None, winner):
                continue
            if index == deal.tricks - 1 and last_trick not in (None, winner):
                continue
            if winner in pledgers and not deal.plays_twice:
                continue
            trick = Outline(leader, pledgers, winner)
            for more in [()] if known[index].closed else _more_pledgers(deal, trick, needs):
                rest = follow(index + 1, winner, _less(wins, (winner,)), _less(needs, more))
                if rest is not None:
                    return (trick._replace(pledgers=pledgers + more), *rest)
        return None

    wins = tuple(tally.tricks for tally in tallies)
    needs = tuple(Tally(0, trees).fewest_pledges for trees in trees_owed(tallies, known))
    return follow(0, leader, wins, needs)


def trees_owed(tallies: Sequence[Tally], known: Sequence[KnownTrick]) -> list[int]:
    """Return how many of each seat's trees were not earned in the `known` tricks' known pledges."""
    pledges = [pledge for trick in known for pledge in trick.pledges]
    return [
        tally.trees - sum(pledge.trees for pledge in pledges if pledge.seat == seat)
        for seat, tally in enumerate(tallies)
    ]


def _outline_unknown_tricks(
    deal: Deal, wins: Counts, needs: Counts, leader: int | None, last_trick: int | None
) -> Outlines | None:
    """Choose who leads, pledges and wins each trick of which nothing was recorded.

    `wins` and `needs` are the tricks and the pledges (cards laid aside for trees) that each seat
    still needs. Return None if the pledges do not fit.
    """
    tallies = [Tally(won, need * BEST_PLEDGE) for won, need in zip(wins, needs, strict=True)]
    winners = next(winner_orders(deal, tallies, leader, last_trick), None)
    if winners is None:
        return None
    leaders = (winners[0] if leader is None else leader, *winners)

    @cache
    def place(index: int, needs: Counts) -> Outlines | None:
        """Fit the pledges that each seat still needs into the tricks from `index` on."""
        if index == len(winners):
            return None if any(needs) else ()
        trick = Outline(leaders[index], (), winners[index])
        for pledgers in _more_pledgers(deal, trick, needs):
            if (rest := place(index + 1, _less(needs, pledgers))) is not None:
                return (trick._replace(pledgers=pledgers), *rest)
        return None

    return place(0, needs)


def _more_pledgers(deal: Deal, trick: Outline, needs: Counts) -> Iterator[Seats]:
    """Yield each set of further seats that could pledge (lay a card aside) in this trick.

    Each set is as large as the trick allows. Seats that still need the most pledges come first.
    """
    free = [seat for seat in trick.may_pledge(deal) if needs[seat]]
    free.sort(key=lambda seat: -needs[seat])
    return combinations(free, min(len(free), deal.pledges_per_trick - len(trick.pledgers)))


def _less(counts: Counts, seats: Seats) -> Counts:
    """Return the counts with one subtracted for each of `seats`."""
    return tuple(count - (seat in seats) for seat, count in enumerate(counts))
