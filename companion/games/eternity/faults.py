"""Which tallies can really happen."""

from functools import lru_cache

from companion.games.eternity.deal import Deal
from companion.games.eternity.tally import Tally
from companion.games.eternity.winner_order import fits_in_runs, winner_orders
from companion.games.refusal import Refusal

MOST_TREES = 31
"""The most trees in one round: five players can pledge 16 cards, and only 15 show two trees."""


class ImpossibleTrees(Refusal):
    """A refusal of trees that no legal round gives. A table may record them anyway, with a mark."""


def check_range(deal: Deal, seat: int, tally: Tally) -> None:
    """Refuse a seat that does not exist, or tricks or trees outside the deal's range."""
    deal.check_seat(seat)
    if not 0 <= tally.tricks <= deal.tricks:
        raise Refusal("tricks_range", seat=seat, most=deal.tricks)
    if not 0 <= tally.trees <= deal.most_trees_each:
        raise Refusal("trees_range", seat=seat, most=deal.most_trees_each)


def trick_count_fault(deal: Deal, counted: int) -> Refusal | None:
    """Return a refusal if `counted` is not the number of tricks in a round, or else None."""
    if counted == deal.tricks:
        return None
    code = "tricks_missing" if counted < deal.tricks else "tricks_extra"
    return Refusal(code, counted=counted, total=deal.tricks, gap=abs(deal.tricks - counted))


def find_fault(
    deal: Deal, tallies: tuple[Tally, ...], leader: int | None = None, last_trick: int | None = None
) -> Refusal | None:
    """Return why no legal round gives the players these tricks and trees, or None if one does."""
    if fault := trick_count_fault(deal, sum(tally.tricks for tally in tallies)):
        return fault
    if last_trick is not None and not tallies[last_trick].tricks:
        return Refusal("last_trick_without_tricks", seat=last_trick)
    return (
        _player_fault(deal, tallies)
        or _table_fault(deal, tallies)
        or _order_fault(deal, tallies, leader, last_trick)
    )


def _player_fault(deal: Deal, tallies: tuple[Tally, ...]) -> Refusal | None:
    """Return a refusal if a player has more trees than they could earn in the tricks they lost.

    Trees are earned by pledging (laying aside) a card, which a trick's winner cannot do unless
    there are only two players.
    """
    if deal.plays_twice:
        return None
    for seat, tally in enumerate(tallies):
        room = deal.tricks - tally.tricks
        if tally.trees and not room:
            return ImpossibleTrees("won_every_trick", seat=seat)
        if tally.fewest_pledges > room:
            return ImpossibleTrees(
                "no_room", seat=seat, trees=tally.trees, pledges=tally.fewest_pledges, room=room
            )
    return None


def _table_fault(deal: Deal, tallies: tuple[Tally, ...]) -> Refusal | None:
    """Return a refusal if all players together have more pledges or trees than a round allows."""
    pledges = sum(tally.fewest_pledges for tally in tallies)
    if pledges > deal.most_pledges:
        return ImpossibleTrees(
            "too_many_pledges", pledges=pledges, tricks=deal.tricks, most=deal.most_pledges
        )
    trees = sum(tally.trees for tally in tallies)
    if trees > MOST_TREES:
        return ImpossibleTrees("too_many_trees", trees=trees, most=MOST_TREES)
    return None


def _order_fault(
    deal: Deal, tallies: tuple[Tally, ...], leader: int | None, last_trick: int | None
) -> Refusal | None:
    """Return a refusal if no order of trick winners lets everybody earn their trees, else None.

    Trees are earned by pledging (laying aside) a card, and who leads and wins a trick limits who
    may.
    """
    if _fits(deal, tallies, leader, last_trick):
        return None
    if not _fits(deal, tallies, None, None):
        return ImpossibleTrees("no_order")
    if not _fits(deal, tallies, None, last_trick):
        return ImpossibleTrees("no_order_with_last_trick", seat=last_trick)
    return ImpossibleTrees("no_order_with_leader", seat=leader)


@lru_cache(maxsize=4096)
def _fits(
    deal: Deal, tallies: tuple[Tally, ...], leader: int | None, last_trick: int | None
) -> bool:
    """Return whether some order of trick winners lets everybody pledge enough for their trees.

    To pledge is to lay a card aside for trees. Who leads and wins a trick limits who may.
    """
    case = deal, tallies, leader, last_trick
    return fits_in_runs(*case) or any(winner_orders(*case))
