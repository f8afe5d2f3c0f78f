"""A witness's second step: the suit of every card that takes part in a trick.

A trick in which everybody follows asks nothing of the hands, so those are used while the suits
last. Only the last trick or two must mix suits. There, a player who does not follow is noted as
holding none of the led suit, and of trump too if they did not play one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from companion.games.eternity.cards import Suit
from companion.games.eternity.following import suit_owed, winning_suit

Suits = tuple[Suit, ...]
Holdings = frozenset[tuple[int, Suit]]


class Frame(NamedTuple):
    """What is already settled about a trick."""

    seats: tuple[int, ...]
    """Those who take part, in turn."""

    winner: int
    trump: Suit
    pledged_later: Holdings


def choose_suits(
    frames: Sequence[Frame], stock: Counter[Suit], patience: int | None = None
) -> list[Suits] | None:
    """None if there is no way, or none before meeting more dead ends than `patience`."""
    dead_ends: set[tuple[frozenset[tuple[Suit, int]], Holdings]] = set()

    def search(index: int, stock: Counter[Suit], voids: Holdings) -> list[Suits] | None:
        if index == len(frames):
            return []
        frame, here = frames[index], (frozenset(stock.items()), voids)
        if here in dead_ends:
            return None
        for suits in _candidates(frame, stock, voids):
            shown = voids | _voids_shown(frame.seats, frame.trump, suits)
            if shown.isdisjoint(frame.pledged_later):
                rest = search(index + 1, stock - Counter(suits), shown)
                if rest is not None:
                    return [suits, *rest]
                if patience is not None and len(dead_ends) > patience:
                    break
        dead_ends.add(here)
        return None

    return search(0, stock, frozenset())


def _candidates(frame: Frame, stock: Counter[Suit], voids: Holdings) -> Iterator[Suits]:
    """Suits that can be held and let the winner win, with the single-suit tricks first."""
    size, in_stock = len(frame.seats), [suit for suit, _ in stock.most_common()]
    held = [[suit for suit in in_stock if (seat, suit) not in voids] for seat in frame.seats]
    for suit in in_stock:
        if stock[suit] >= size and all(suit in suits for suits in held):
            yield (suit,) * size
    for suits in product(*held):
        wins = winning_suit(suits, frame.trump) == suits[frame.seats.index(frame.winner)]
        if wins and len(set(suits)) > 1 and all(suits.count(s) <= stock[s] for s in in_stock):
            yield suits


@lru_cache(maxsize=4096)
def _voids_shown(seats: tuple[int, ...], trump: Suit, suits: Suits) -> Holdings:
    return frozenset(
        (seat, other)
        for seat, suit in zip(seats, suits, strict=True)
        for other in Suit
        if suit_owed({suit, other}, suits[0], trump) not in (None, suit)
    )
