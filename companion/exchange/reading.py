"""A reading of a sheet: what each column holds, what a row is, and which rows to leave out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

SCORES = "scores"
"""The role of a column that holds one player's scores, under their name."""

SKIP = "skip"
"""The role of a column that is left out."""


class Rows(StrEnum):
    """What the scores in one row are."""

    GAMES = "games"
    ROUNDS = "rounds"
    RUNNING = "running"


class Header(NamedTuple):
    number: int
    """The number of the header's row, as a spreadsheet shows it."""

    headings: tuple[str, ...]
    roles: tuple[str, ...]
    """For each heading, a column's name from docs/spreadsheets.md, or SCORES, or SKIP."""

    def places_of(self, role: str) -> list[int]:
        """Return the indexes of the columns that have this role."""
        return [place for place, each in enumerate(self.roles) if each == role]


class Reading(NamedTuple):
    separator: str
    header: Header
    rows: Rows
    row_choices: Mapping[int, bool]
    """By row number, whether to read that row. Any other is read unless it says it is a total."""


@dataclass(frozen=True)
class Corrections:
    """What a user has said about a sheet, which comes before any guess."""

    columns: Mapping[str | int, str] = field(default_factory=dict)
    """Roles, by a column's heading or its index."""

    rows: Rows | None = None
    row_choices: Mapping[int, bool] = field(default_factory=dict)
    dismissed: frozenset[str] = frozenset()
    """The codes of the doubts to which the answer was that the reading is right."""


class Doubt(NamedTuple):
    """A sign that a reading may be wrong. Its `details` fill in its sentence."""

    code: str
    details: dict[str, Any]


@dataclass
class SheetReport:
    """How a sheet was read, for showing to its owner. It is filled in as the reading goes on."""

    reading: Reading
    sample: dict[int, list[str]]
    """The sheet's first rows and its last, by number."""

    left_out: list[int] = field(default_factory=list)
    """The numbers of the first rows under the header that were left out."""

    doubts: list[Doubt] = field(default_factory=list)
