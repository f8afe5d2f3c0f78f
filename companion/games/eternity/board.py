"""The trump board."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games import shapes
from companion.games.eternity.cards import RANKS, Suit
from companion.games.eternity.deal import STARTING_CARDS
from companion.games.refusal import Refusal


@dataclass(frozen=True)
class Board:
    tiles: tuple[Suit, ...]
    cards: tuple[Suit, ...] = ()

    @property
    def started(self) -> bool:
        """Whether the starting cards are on the board."""
        return len(self.cards) >= STARTING_CARDS

    @property
    def trump(self) -> Suit:
        """The trump suit: the one with the most cards on the board, or the leftmost in a tie."""
        return max(self.tiles, key=self.column)

    def column(self, suit: Suit) -> int:
        """Return how many cards of this suit are on the board."""
        return self.cards.count(suit)

    def add(self, *suits: Suit) -> Self:
        board = replace(self, cards=self.cards + suits)
        for suit in suits:
            if board.column(suit) > len(RANKS):
                raise Refusal("suit_used_up", suit=suit)
        return board


def read_tiles(value: object) -> tuple[Suit, ...]:
    names = [shapes.text(name, "tiles") for name in shapes.array(value, "tiles")]
    if sorted(names) != sorted(Suit):
        raise Refusal("tile_order")
    return tuple(map(Suit, names))
