"""Cards and their costs, as the table types them."""

import unicodedata
from dataclasses import asdict, dataclass
from enum import StrEnum

from companion.games import shapes
from companion.games.eons.amounts import amount, one_of, record, signed
from companion.games.eons.cubes import NO_CUBES, Cubes, read_cubes
from companion.games.game import Value
from companion.games.refusal import Malformed, Refusal

CARDS_IN_THE_BOX = 145
LONGEST_NAME = 40
DESTINATIONS = ("star", "stockpile", "destroyed")


class Kind(StrEnum):
    STAR = "star"
    PLANET = "planet"
    OTHER = "other"
    """A body that is neither a star nor a planet, such as a black hole."""

    EVENT = "event"


YIELDS = {
    Kind.STAR: ("vp", "essence", "orbits"),
    Kind.PLANET: ("vp", "essence"),
    Kind.OTHER: ("vp", "essence"),
    Kind.EVENT: (),
}
"""The numbers that each kind of card has. Its other numbers must be 0."""


@dataclass(frozen=True)
class Card:
    name: str
    kind: Kind
    vp: int = 0
    essence: int = 0
    orbits: int = 0

    def as_json(self) -> Value:
        return asdict(self) | {"kind": self.kind.value}


@dataclass(frozen=True)
class Cost:
    """What a card costs. Each field of cubes is named for where those cubes go when paid."""

    essence: int = 0
    star: Cubes = NO_CUBES
    stockpile: Cubes = NO_CUBES
    destroyed: Cubes = NO_CUBES

    @property
    def cubes(self) -> Cubes:
        return self.star + self.stockpile + self.destroyed

    def as_json(self) -> Value:
        parts = {place: getattr(self, place).as_json() for place in DESTINATIONS}
        return {"essence": self.essence, **parts}


def read_name(value: object) -> str:
    name = shapes.text(value, "name")
    if not name.strip() or len(name) > LONGEST_NAME:
        raise Refusal("name_length", most=LONGEST_NAME)
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        raise Refusal("name_unprintable")
    return name


def read_card(value: object) -> Card:
    card = record(value, ("name", "kind", "vp", "essence", "orbits"))
    kind = Kind(one_of(card["kind"], "kind", list(Kind)))
    numbers = {"vp": signed(card["vp"])} | {n: amount(card[n]) for n in ("essence", "orbits")}
    if any(number and name not in YIELDS[kind] for name, number in numbers.items()):
        raise Malformed("unknown_cell")
    return Card(read_name(card["name"]), kind, **numbers)


def read_cost(value: object) -> Cost:
    cost = record(value, ("essence", *DESTINATIONS))
    return Cost(amount(cost["essence"]), *(read_cubes(cost[place]) for place in DESTINATIONS))
