"""A witness's second step: the suit of every card that takes part in a trick.

A trick in which everybody follows suit puts no constraint on the hands, so such tricks are used
while the cards last. Only the last trick or two must mix suits. There, a player who does not
follow is noted as void in the led suit, and in trump too if they did not play one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from companion.games.eternity.cards import Suit
from companion.games.eternity.following import suit_owed, winning_suit

Suits = tuple[Suit, ...]
SeatSuits = frozenset[tuple[int, Suit]]


class TrickConstraints(NamedTuple):
    """What is already decided about a trick before its suits are chosen."""

    seats: tuple[int, ...]
    """The seats that play a card into the trick instead of pledging, in turn."""

    winner: int
    trump: Suit
    pledged_later: SeatSuits
    """The seat and suit of each card pledged in this trick or later, and so still held."""


def choose_suits(
    constraints: Sequence[TrickConstraints], stock: Counter[Suit], max_dead_ends: int | None = None
) -> list[Suits] | None:
    """Choose the suit of each card in each trick, from the cards in `stock`.

    Return None if there is no way, or if the search meets more than `max_dead_ends` dead ends.
    """
    dead_ends: set[tuple[frozenset[tuple[Suit, int]], SeatSuits]] = set()

    def search(index: int, stock: Counter[Suit], voids: SeatSuits) -> list[Suits] | None:
        if index == len(constraints):
            return []
        constraint, here = constraints[index], (frozenset(stock.items()), voids)
        if here in dead_ends:
            return None
        for suits in _candidates(constraint, stock, voids):
            shown = voids | _voids_shown(constraint.seats, constraint.trump, suits)
            if shown.isdisjoint(constraint.pledged_later):
                rest = search(index + 1, stock - Counter(suits), shown)
                if rest is not None:
                    return [suits, *rest]
                if max_dead_ends is not None and len(dead_ends) > max_dead_ends:
                    break
        dead_ends.add(here)
        return None

    return search(0, stock, frozenset())


def _candidates(
    constraint: TrickConstraints, stock: Counter[Suit], voids: SeatSuits
) -> Iterator[Suits]:
    """Yield each choice of suits for a trick's cards that lets the required player win it.

    The cards must be in `stock`, and no seat gets a suit that `voids` says it lacks. Tricks of a
    single suit come first.
    """
    size, in_stock = len(constraint.seats), [suit for suit, _ in stock.most_common()]
    held = [[suit for suit in in_stock if (seat, suit) not in voids] for seat in constraint.seats]
    for suit in in_stock:
        if stock[suit] >= size and all(suit in suits for suits in held):
            yield (suit,) * size
    for suits in product(*held):
        wins = (
            winning_suit(suits, constraint.trump)
            == suits[constraint.seats.index(constraint.winner)]
        )
        if wins and len(set(suits)) > 1 and all(suits.count(s) <= stock[s] for s in in_stock):
            yield suits


@lru_cache(maxsize=4096)
def _voids_shown(seats: tuple[int, ...], trump: Suit, suits: Suits) -> SeatSuits:
    """Return the (seat, suit) pairs for which playing `suits` shows that the seat holds none."""
    return frozenset(
        (seat, other)
        for seat, suit in zip(seats, suits, strict=True)
        for other in Suit
        if suit_owed({suit, other}, suits[0], trump) not in (None, suit)
    )
