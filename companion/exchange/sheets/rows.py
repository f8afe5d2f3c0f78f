"""Finding the table in a file: its separator, its header and its rows."""

import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

from companion.exchange.contents import Located, Remarks
from companion.exchange.sheets.headings import COUNTS, OPTIONS, columns_of, headings_in, is_total
from companion.exchange.sheets.records import records
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])', re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_TITLE_ROWS = 100
_FEWEST_HEADINGS = 2


class Row(NamedTuple):
    """Its number as a spreadsheet shows it, and its cells. A missing column is blank."""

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
    own: tuple[str, ...]
    """Under the columns that the games bring, as in _OWN."""

    @classmethod
    def of(cls, number: int, cells: list[str]) -> Self:
        return cls._make([number, *cells[: len(_SHARED)], tuple(cells[len(_SHARED) :])])

    def packed(self) -> bytes:
        """Without its match. A tenth of the memory, and no file holds these control characters."""
        return "\0".join([str(self.number), "", *self[2:-1], *self.own]).encode() + b"\1"

    @classmethod
    def unpack(cls, packed: bytearray) -> list[Self]:
        rows = (row.split("\0") for row in packed.decode().split("\1")[:-1])
        return [cls.of(int(number), cells) for number, *cells in rows]

    def cell(self, column: str) -> str:
        return self.own[_OWN.index(column)] if column in _OWN else getattr(self, column)

    @property
    def has_counts(self) -> bool:
        return any(self.own[: len(COUNTS)])


_SHARED, _OWN = Row._fields[1:-1], (*COUNTS, *OPTIONS)
USUAL_COLUMNS = (*_SHARED[:4], *COUNTS)
COLUMNS = (*USUAL_COLUMNS, "game", *OPTIONS, *_SHARED[5:])


class Header(NamedTuple):
    number: int
    separator: str
    cells: list[str]

    def places(self) -> list[int]:
        """Where each of a Row's cells is. Those that the file lacks are beyond any row."""
        try:
            columns = columns_of(self.cells)
        except Refusal as refusal:
            raise Located("in_row", refusal, row=self.number) from None
        return [columns.get(column, sys.maxsize) for column in (*_SHARED, *_OWN)]


def find_header(data: bytes) -> Header:
    """The first of the rows that name the most columns, under any separator."""
    declared = _DECLARED.match(data[:20].decode(errors="ignore"))
    best, most = None, _FEWEST_HEADINGS - 1
    refusal = Refusal("no_header", header=",".join(USUAL_COLUMNS))
    for separator in declared[1] + _SEPARATORS if declared else _SEPARATORS:
        try:
            for number, cells in islice(records(data, separator, _TITLE_ROWS), _TITLE_ROWS):
                if len(found := headings_in(cells)) > most:
                    best, most = Header(number, separator, cells), len(found)
                if {"date", "player"} <= found.keys() and len(found) > _FEWEST_HEADINGS:
                    break
        except Located as located:  # It may only be the wrong separator.
            refusal = located if isinstance(located.cause, TooLarge) else refusal
    if not best:
        raise refusal
    return best


def rows_under(header: Header, data: bytes, remarks: Remarks) -> Iterator[Row]:
    """The rows that are about a player. A blank match is the one above, as in merged cells."""
    places, match = header.places(), ""
    below = islice(records(data, header.separator, header.number), header.number, None)
    for number, record in below:
        if not (any(record) and any(cells := list(map(str.strip, record)))):
            continue
        row = Row.of(number, [cells[place] if place < len(cells) else "" for place in places])
        if not _DIGIT.search(row.date) and {"date", "player"} <= headings_in(cells).keys():
            header = Header(number, header.separator, cells)
            places = header.places()
        elif is_total(row.round) or _is_sum(row, cells):
            continue
        elif not (row.player or row.has_counts or row.points):
            match = row.match or match
            remarks.warn(Refusal("row_skipped", row=number))
        elif any(cells[len(header.cells) :]):
            raise Located("in_row", Refusal("too_many_cells"), row=number)
        else:
            match = row.match or match
            yield row if row.match == match else row._replace(match=match)


def _is_sum(row: Row, cells: list[str]) -> bool:
    if is_total(row.player) and not (row.round or row.winner):
        return True
    if row.player and (row.date or row.round or row.match not in ("", row.player)):
        return False
    return is_total(next(filter(None, cells)))
