"""Finding the table in a file: its separator, its header, and what each column holds."""

import re
import sys
from itertools import islice
from typing import NamedTuple

from companion.exchange.contents import LocatedRefusal
from companion.exchange.sheets.headings import columns_of, headings_in
from companion.exchange.sheets.player_columns import player_columns_in
from companion.exchange.sheets.records import records
from companion.exchange.sheets.rows import CELLS, USUAL_COLUMNS
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])', re.IGNORECASE)
_TITLE_ROWS = 100
_FEWEST_HEADINGS = 2
_WIDEST = 200


class Header(NamedTuple):
    number: int
    separator: str
    cells: list[str]
    players: tuple[int, ...] = ()
    """The indexes of the players' columns, if each player has a column."""

    def places(self) -> list[int]:
        """Return the column index of each cell of a Row.

        Refuse a missing or duplicate column. An optional column that the file lacks gets an index
        beyond the end of any row.
        """
        try:
            columns = columns_of(self.cells, needs_players=not self.players)
        except Refusal as refusal:
            raise LocatedRefusal("in_row", refusal, row=self.number) from None
        return [columns.get(column, sys.maxsize) for column in CELLS]


def find_header(data: bytes) -> Header:
    """Find the header: the first of the rows that name the most columns, under any separator."""
    declared = _DECLARED.match(data[:20].decode(errors="ignore"))
    best, most, starts = None, _FEWEST_HEADINGS - 1, dict[str, list[list[str]]]()
    refusal = Refusal("no_header", header=",".join(USUAL_COLUMNS))
    for separator in declared[1] + _SEPARATORS if declared else _SEPARATORS:
        start = starts[separator] = []
        try:
            for number, cells in islice(records(data, separator, _TITLE_ROWS), _TITLE_ROWS):
                start.append(cells[:_WIDEST])
                if len(found := headings_in(cells)) > most:
                    best, most = Header(number, separator, cells), len(found)
                if {"date", "player"} <= found.keys() and len(found) > _FEWEST_HEADINGS:
                    break
        except LocatedRefusal as located:  # The error may only mean that this separator is wrong.
            refusal = located if isinstance(located.cause, TooLarge) else refusal
    if not (best and "player" in headings_in(best.cells)):
        best = _find_player_header(starts) or best
    if not best:
        raise refusal
    return best


def _find_player_header(starts: dict[str, list[list[str]]]) -> Header | None:
    """Find a header with a column for each player, among the first rows under each separator.

    Of the rows that have names above numbers, it is the first with the most names and headings.
    """
    found = [
        Header(number, separator, cells, players)
        for separator, rows in starts.items()
        for number, cells in enumerate(rows, 1)
        if (players := player_columns_in(cells, rows[number:]))
    ]
    return max(found, key=lambda it: len(it.players) + len(headings_in(it.cells)), default=None)
