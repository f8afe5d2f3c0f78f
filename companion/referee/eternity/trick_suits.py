"""A witness's second step: the suit of every card that takes part in a trick.

A trick in which everybody follows asks nothing of the hands, so those are used while the suits
last. Only the last trick or two must mix suits. There, a player who does not follow is noted as
holding none of the led suit, and of trump too if they did not play one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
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


def choose_suits(frames: Sequence[Frame], stock: Counter[Suit]) -> list[Suits]:
    def search(index: int, stock: Counter[Suit], voids: Holdings) -> list[Suits] | None:
        if index == len(frames):
            return []
        frame = frames[index]
        for suits in _candidates(frame, stock):
            shown = voids | _voids_shown(frame, suits)
            if voids.isdisjoint(zip(frame.seats, suits, strict=True)) and shown.isdisjoint(
                frame.pledged_later
            ):
                rest = search(index + 1, stock - Counter(suits), shown)
                if rest is not None:
                    return [suits, *rest]
        return None

    suits = search(0, stock, frozenset())
    assert suits, "The deck has room for any outline."
    return suits


def _candidates(frame: Frame, stock: Counter[Suit]) -> Iterator[Suits]:
    """Suits that are in stock and let the winner win, with the single-suit tricks first."""
    size = len(frame.seats)
    yield from ((suit,) * size for suit, count in stock.most_common() if count >= size)
    for suits in product([suit for suit, _ in stock.most_common()], repeat=size):
        wins = winning_suit(suits, frame.trump) == suits[frame.seats.index(frame.winner)]
        if wins and len(set(suits)) > 1 and Counter(suits) <= stock:
            yield suits


def _voids_shown(frame: Frame, suits: Suits) -> Holdings:
    return frozenset(
        (seat, other)
        for seat, suit in zip(frame.seats, suits, strict=True)
        for other in Suit
        if suit_owed({suit, other}, suits[0], frame.trump) not in (None, suit)
    )
