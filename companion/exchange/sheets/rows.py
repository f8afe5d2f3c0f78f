"""One player's row of a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from companion.exchange.sheets.headings import COUNTS, OPTIONS

_PACKED = re.compile(b"[^\1]+")


class Row(NamedTuple):
    """A row's number, as a spreadsheet shows it, and its cells. A missing column is blank."""

    number: int
    match: str
    date: str
    round: str
    player: str
    game: str
    points: str
    winner: str
    status: str
    anyway: str
    time: str
    place: str
    note: str
    guest: str
    ignored: str
    rank: str
    own: tuple[str, ...]
    """The cells under the columns that the games define, in the order of _OWN."""

    @classmethod
    def of(cls, number: int, cells: list[str]) -> Self:
        """Build a row from its number and its cells in the order of CELLS."""
        return cls._make([number, *cells[: len(_SHARED)], tuple(cells[len(_SHARED) :])])

    def packed(self) -> bytes:
        """Return the row as bytes, which take a tenth of the memory, leaving out its match.

        Byte 0 separates cells and byte 1 ends the row. No accepted file holds either.
        """
        return "\0".join([str(self.number), "", *self[2:-1], *self.own]).encode() + b"\1"

    @classmethod
    def unpack(cls, packed: bytearray) -> Iterator[Self]:
        for row in _PACKED.finditer(packed):
            number, *cells = row[0].decode().split("\0")
            yield cls.of(int(number), cells)

    def cell(self, column: str) -> str:
        return self.own[_OWN.index(column)] if column in _OWN else getattr(self, column)

    @property
    def has_counts(self) -> bool:
        return any(self.own[: len(COUNTS)])


_SHARED, _OWN = Row._fields[1:-1], (*COUNTS, *OPTIONS)
USUAL_COLUMNS = (*_SHARED[:4], *COUNTS)
COLUMNS = (*USUAL_COLUMNS, "game", *OPTIONS, *_SHARED[5:-1])
"""The columns that an export writes."""

CELLS = (*_SHARED, *_OWN)
