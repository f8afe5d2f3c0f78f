"""A rank column, which breaks ties. People also use its headings for the order of turns."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from companion.exchange.sheets.numbers import read_round, read_total
from companion.exchange.sheets.rows import Row
from companion.games.refusal import Refusal
from companion.games.result import MOST_SEATS


def place_is_rank(matches: Iterable[Sequence[Row]]) -> bool:
    """Return whether the "place" column holds ranks instead of locations.

    It does if it only ever holds small numbers, and they differ within some match.
    """
    differs = False
    for rows in matches:
        places = {row.place for row in rows if row.place}
        if not all(place[0].isdigit() and rank_in(place) for place in places):
            return False
        differs |= len(places) > 1
    return differs


def first_to_disagree(matches: Iterable[Sequence[Row]]) -> Row | None:
    """Return the first row whose rank contradicts its points, or None.

    Rows with a round are skipped, since the rules break ties in a game with rounds.
    """
    for rows in matches:
        with suppress(Refusal):  # Reading the match will say what is wrong with its points.
            scored = [
                (total, -rank, row)
                for row in rows
                if not row.round and (rank := rank_in(row.rank))
                if (total := read_total(row.points)) is not None
            ]
            for (less, rank, _), (more, other, row) in pairwise(sorted(scored)):
                if less < more and rank >= other:
                    return row
    return None


def rank_in(cell: str) -> int | None:
    """Parse a rank such as “1”, “1st”, “2e”, “3位” or “=2”. Return None if the cell holds none."""
    with suppress(Refusal):
        rank = read_round(cell.strip("=."))
        return rank if rank and 0 < rank <= MOST_SEATS else None
    return None
