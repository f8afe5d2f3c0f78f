"""The cards and fusion steps that a group has typed, gathered from its games' moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.eons.cards import Card, Cost, read_card, read_cost
from companion.games.eons.cells import RESULT
from companion.games.eons.steps import LEAFLET_STEPS, Step, read_step
from companion.games.game import Cell, Value, in_playing_order


class KnownCard(NamedTuple):
    """A card that the group has typed before."""

    card: Card
    cost: Cost
    """What was paid when the card was last played."""


@dataclass(frozen=True)
class Book:
    """The cards and fusion steps that a group is offered, because it has typed them before."""

    by_name: Mapping[str, KnownCard | None] = field(default_factory=dict)
    """The cards by case-folded name, with None for a card that was forgotten."""

    offered: Mapping[Step, bool] = field(default_factory=dict)
    """Whether each fusion step is offered: False if it was replaced or forgotten."""

    def __or__(self, later: "Book") -> "Book":
        """Merge two sets of known cards and fusion steps. Where they differ, `later` wins."""
        return Book({**self.by_name, **later.by_name}, {**self.offered, **later.offered})

    @property
    def cards(self) -> list[KnownCard]:
        return [known for name in sorted(self.by_name) if (known := self.by_name[name])]

    @property
    def steps(self) -> list[Step]:
        """The fusion steps on offer, with those that spend the lightest elements first."""
        return sorted((step for step, kept in self.offered.items() if kept), reverse=True)

    def card(self, name: str) -> KnownCard | None:
        return self.by_name.get(name.casefold())


LEAFLET = Book(offered=dict.fromkeys(LEAFLET_STEPS, True))


def read_book(cells: Mapping[Cell, Value]) -> Book:
    """Collect the cards and fusion steps that players typed in during a game's stored moves.

    The moves must already be valid.
    """
    plays: dict[str, Value] = {}
    offered = {}
    for cell in in_playing_order(cells.keys() - {RESULT}):
        move = cells[cell]
        if move["do"] == "play":
            plays[move["card"]["name"].casefold()] = move
        elif move["do"] == "forget_card":
            plays[move["name"].casefold()] = None
        elif move["do"] in ("learn", "forget"):
            if move.get("replaces"):
                offered[read_step(move["replaces"])] = False
            offered[read_step(move["step"])] = move["do"] == "learn"
    cards = {
        name: m and KnownCard(read_card(m["card"]), read_cost(m["cost"]))
        for name, m in plays.items()
    }
    return Book(cards, offered)
