"""Celestial bodies in play."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.games.eons.cards import Card, Kind
from companion.games.eons.cubes import NO_CUBES, Cubes
from companion.games.game import Value


class Tag(NamedTuple):
    """A move's reference to a body. It holds enough for the log, even once that body is gone."""

    id: int
    seat: int
    name: str

    def as_json(self) -> Value:
        return self._asdict()


@dataclass(frozen=True)
class Body:
    id: int
    """The number of the move that created the body."""

    seat: int
    card: Card
    cubes: Cubes = NO_CUBES
    fresh: Cubes = NO_CUBES
    """The cubes on the body that were made in this FUSION, which its owner may still collect."""

    fused: bool = False

    @property
    def tag(self) -> Tag:
        return Tag(self.id, self.seat, self.card.name)

    @property
    def is_star(self) -> bool:
        return self.card.kind == Kind.STAR

    @property
    def is_planet(self) -> bool:
        return self.card.kind == Kind.PLANET
