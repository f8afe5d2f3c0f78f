"""The 42 cards."""

from collections import Counter
from enum import StrEnum

RANKS = range(1, 15)


class Suit(StrEnum):
    SEA = "sea"
    SKY = "sky"
    EARTH = "earth"


def pledge_value(rank: int) -> int:
    """The trees that a card shows: none up to 4, one up to 9, two from 10."""
    return rank // 5


CARDS_WORTH = Counter(map(pledge_value, RANKS))
"""How many cards of each suit show no tree, one and two."""

BEST_PLEDGE = max(CARDS_WORTH)
