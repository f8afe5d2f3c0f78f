"""One player's row of a sheet."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from companion.exchange.contents import LocatedRefusal
from companion.exchange.reading import SCORES, SKIP
from companion.exchange.sheets.headings import COUNTS, OPTIONS
from companion.exchange.typed import excerpt
from companion.games.refusal import Refusal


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

    headings: Mapping[str, str]
    """The sheet's own heading for each of its columns."""

    @classmethod
    def of(cls, number: int, cells: list[str], headings: Mapping[str, str]) -> Self:
        """Build a row from its number and its cells in the order of CELLS."""
        return cls._make([number, *cells[: len(_SHARED)], tuple(cells[len(_SHARED) :]), headings])

    def cell(self, column: str) -> str:
        return self.own[_OWN.index(column)] if column in _OWN else getattr(self, column)

    def refusal(self, column: str, cause: Refusal) -> LocatedRefusal:
        """Return a refusal of this row's cell, which names its column as the sheet does."""
        heading = excerpt(self.headings.get(column) or column)
        return LocatedRefusal("in_column", cause, row=self.number, column=heading)

    @property
    def has_counts(self) -> bool:
        return any(self.own[: len(COUNTS)])


_SHARED, _OWN = Row._fields[1:-2], (*COUNTS, *OPTIONS)
USUAL_COLUMNS = (*_SHARED[:4], *COUNTS)
COLUMNS = (*USUAL_COLUMNS, "game", *OPTIONS, *_SHARED[5:-1])
"""The columns that an export writes and an import reads back."""

CELLS = (*_SHARED, *_OWN)
OPPONENT = "opponent"
ROLES = (SKIP, SCORES, *COLUMNS, "rank", OPPONENT)
"""All that a column can be taken for."""
