"""The elements, and collections of their cubes."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import add, sub

from companion.games import shapes
from companion.games.eons.amounts import one_of, positive

ELEMENTS = ("hydrogen", "carbon", "oxygen", "iron", "uranium")
PRICES = {"hydrogen": 1, "carbon": 2, "oxygen": 3, "iron": 4}


@dataclass(frozen=True, order=True)
class Cubes:
    """A number of cubes of each element, in the order of ELEMENTS."""

    counts: tuple[int, ...] = (0,) * len(ELEMENTS)

    @classmethod
    def of(cls, **counts: int) -> "Cubes":
        return cls(tuple(counts.get(element, 0) for element in ELEMENTS))

    def __getitem__(self, element: str) -> int:
        return self.counts[ELEMENTS.index(element)]

    def __iter__(self) -> Iterator[tuple[str, int]]:
        """Yield each element that has any cubes, with its count."""
        return (pair for pair in zip(ELEMENTS, self.counts, strict=True) if pair[1])

    def __len__(self) -> int:
        return sum(self.counts)

    def __add__(self, other: "Cubes") -> "Cubes":
        return Cubes(tuple(map(add, self.counts, other.counts)))

    def __sub__(self, other: "Cubes") -> "Cubes":
        """Subtract element by element, stopping at zero."""
        return Cubes(tuple(max(count, 0) for count in map(sub, self.counts, other.counts)))

    def __mul__(self, times: int) -> "Cubes":
        return Cubes(tuple(count * times for count in self.counts))

    def __and__(self, other: "Cubes") -> "Cubes":
        return Cubes(tuple(map(min, self.counts, other.counts)))

    def holds(self, other: "Cubes") -> bool:
        """Return whether there are at least as many cubes of each element as in `other`."""
        return not other - self

    def as_json(self) -> dict[str, int]:
        return dict(self)


NO_CUBES = Cubes()
FIRST_RESERVE = Cubes((4, 3, 2, 1, 0))
CUBES_BY_PLAYER_COUNT = {
    2: Cubes((14, 14, 11, 9, 8)),
    3: Cubes((17, 17, 13, 10, 9)),
    4: Cubes((21, 21, 15, 11, 10)),
    5: Cubes((25, 25, 18, 12, 10)),
}
"""All the cubes in a game, by the number of players."""


def read_cubes(value: object) -> Cubes:
    """Parse cubes from JSON. A count of 0 is refused, so that any cubes have only one spelling."""
    counts = shapes.mapping(value, "cubes").items()
    return Cubes.of(**{one_of(name, "cubes", ELEMENTS): positive(n) for name, n in counts})
