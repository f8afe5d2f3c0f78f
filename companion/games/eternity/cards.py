"""The 42 cards."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from companion.games.refusal import Malformed

RANKS = range(1, 15)


class Suit(StrEnum):
    SEA = "sea"
    SKY = "sky"
    EARTH = "earth"


def pledge_value(rank: int) -> int:
    """Return how many tree tokens a card of this rank earns when it is pledged (laid aside).

    That is none up to rank 4, one up to 9, and two from 10.
    """
    return rank // 5


CARDS_PER_TREE_COUNT = Counter(map(pledge_value, RANKS))
"""How many cards of each suit show 0, 1 and 2 trees, keyed by the number of trees."""

BEST_PLEDGE = max(CARDS_PER_TREE_COUNT)


class Card(NamedTuple):
    suit: Suit
    rank: int

    def __str__(self) -> str:
        return f"{self.suit}-{self.rank}"

    @property
    def trees(self) -> int:
        return pledge_value(self.rank)


DECK = tuple(Card(suit, rank) for suit in Suit for rank in RANKS)
_BY_NAME = {str(card): card for card in DECK}


def read_card(name: object) -> Card:
    if not isinstance(name, str) or name not in _BY_NAME:
        raise Malformed("not_a_card", text=ascii(name)[:40])
    return _BY_NAME[name]
