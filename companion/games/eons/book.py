"""The cards and fusion steps that a group has typed, gathered from its games' moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.eons.cards import Card, Cost, read_card, read_cost
from companion.games.eons.cells import RESULT
from companion.games.eons.steps import LEAFLET_STEPS, Step, read_step
from companion.games.game import Cell, Value, in_playing_order


class Known(NamedTuple):
    card: Card
    cost: Cost
    """What was paid the last time."""


@dataclass(frozen=True)
class Book:
    by_name: Mapping[str, Known | None] = field(default_factory=dict)
    """None for a card that was forgotten."""

    offered: Mapping[Step, bool] = field(default_factory=dict)
    """False for a step that was replaced or forgotten."""

    def __or__(self, later: "Book") -> "Book":
        return Book({**self.by_name, **later.by_name}, {**self.offered, **later.offered})

    @property
    def cards(self) -> list[Known]:
        return [known for name in sorted(self.by_name) if (known := self.by_name[name])]

    @property
    def steps(self) -> list[Step]:
        """Those of the lightest elements first."""
        return sorted((step for step, kept in self.offered.items() if kept), reverse=True)

    def card(self, name: str) -> Known | None:
        return self.by_name.get(name.casefold())


LEAFLET = Book(offered=dict.fromkeys(LEAFLET_STEPS, True))


def read_book(cells: Mapping[Cell, Value]) -> Book:
    """What was typed in some of a table's cells, which have been through the rules."""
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
        name: m and Known(read_card(m["card"]), read_cost(m["cost"])) for name, m in plays.items()
    }
    return Book(cards, offered)
