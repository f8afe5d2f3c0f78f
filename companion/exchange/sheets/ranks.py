"""A rank column, which breaks ties. People also use its headings for the order of turns."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from companion.exchange.contents import Remarks
from companion.exchange.sheets.numbers import read_round, read_total
from companion.exchange.sheets.rows import Row
from companion.games.refusal import Refusal
from companion.games.result import MOST_SEATS


class Ranking:
    """What a whole sheet's rank and place columns turn out to be, gathered one match at a time."""

    def __init__(self) -> None:
        self._has_ranks = self._places_differ = self._has_locations = False
        self._first_odd: dict[str, Row] = {}

    def note(self, rows: Sequence[Row]) -> None:
        places = {row.place for row in rows if row.place}
        self._has_ranks |= any(row.rank for row in rows)
        self._places_differ |= len(places) > 1
        self._has_locations |= not all(place[0].isdigit() and rank_in(place) for place in places)
        for column in ("rank", "place"):
            if column not in self._first_odd and (odd := _first_to_disagree(rows, column)):
                self._first_odd[column] = odd

    @property
    def _column(self) -> str | None:
        """The column with the ranks. "Place" is, if it has only small numbers that ever differ."""
        if self._has_ranks:
            return "rank"
        return "place" if self._places_differ and not self._has_locations else None

    def with_ranks(self, rows: list[Row]) -> list[Row]:
        """Return the rows with their places as ranks, if that is what they are."""
        if self._column == "place":
            return [row._replace(rank=row.place, place="") for row in rows]
        return rows

    def is_trusted(self, remarks: Remarks) -> bool:
        """Return whether there are ranks that always agree with the points. Warn if they do not."""
        if odd := self._first_odd.get(self._column or ""):
            remarks.warn(Refusal("rank_ignored", row=odd.number))
        return bool(self._column and not odd)


def _first_to_disagree(rows: Sequence[Row], column: str) -> Row | None:
    """Return the first of a match's rows whose rank in this column contradicts its points.

    Rows with a round are skipped, since the rules break ties in a game with rounds.
    """
    with suppress(Refusal):  # Reading the match will say what is wrong with its points.
        scored = [
            (total, -rank, position)
            for position, row in enumerate(rows)
            if row.cell(column) and not row.round and (rank := rank_in(row.cell(column)))
            if (total := read_total(row.points)) is not None
        ]
        for (less, rank, _), (more, other, position) in pairwise(sorted(scored)):
            if less < more and rank >= other:
                return rows[position]
    return None


def rank_in(cell: str) -> int | None:
    """Parse a rank such as “1”, “1st”, “2e”, “3位” or “=2”. Return None if the cell holds none."""
    with suppress(Refusal):
        rank = read_round(cell.strip("=."))
        return rank if rank and 0 < rank <= MOST_SEATS else None
    return None
