"""Finding the table in a file: its separator, its header and its rows."""

import csv
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from companion.exchange.contents import Located, Remarks
from companion.exchange.sheets.headings import COUNTS, OPTIONS, columns_of, headings_in, is_total
from companion.games.refusal import Refusal

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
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


def find_header(text: str) -> Header:
    """The first of the rows that name the most columns, under any separator."""
    declared = _DECLARED.match(text)
    headers = []
    for separator in declared[1] + _SEPARATORS if declared else _SEPARATORS:
        records = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(islice(records, _TITLE_ROWS), 1):
                if len(found := headings_in(cells)) >= _FEWEST_HEADINGS:
                    headers.append((len(found), Header(number, separator, cells)))
                    if {"date", "player"} <= found.keys() and len(found) > _FEWEST_HEADINGS:
                        break
    if not headers:
        raise Refusal("no_header", header=",".join(USUAL_COLUMNS))
    return max(headers, key=lambda found: found[0])[1]


def rows_under(header: Header, text: str, remarks: Remarks) -> Iterator[Row]:
    """The rows that are about a player. A blank match is the one above, as in merged cells."""
    places, match = header.places(), ""
    for number, cells in _records(header, text):
        placed = [cells[place] if place < len(cells) else "" for place in places]
        row = Row._make([number, *placed[: len(_SHARED)], _once(*placed[len(_SHARED) :])])
        if not _DIGIT.search(row.date) and {"date", "player"} <= headings_in(cells).keys():
            header = Header(number, header.separator, cells)
            places = header.places()
        elif is_total(row.round) or _is_sum(row, cells):
            continue
        elif not (row.player or row.has_counts or row.points):
            match = row.match or match
            remarks.warnings.append(Refusal("row_skipped", row=number))
        elif any(cells[len(header.cells) :]):
            raise Located("in_row", Refusal("too_many_cells"), row=number)
        else:
            match = row.match or match
            yield row if row.match == match else row._replace(match=match)


@lru_cache(maxsize=4096)
def _once(*cells: str) -> tuple[str, ...]:
    """Most rows repeat another's, and all of a file's rows are in memory at once."""
    return cells


def _is_sum(row: Row, cells: list[str]) -> bool:
    if is_total(row.player) and not (row.round or row.winner):
        return True
    if row.player and (row.date or row.round or row.match not in ("", row.player)):
        return False
    return is_total(next(filter(None, cells)))


def _records(header: Header, text: str) -> Iterator[tuple[int, list[str]]]:
    """Strictly, so that a stray quotation mark cannot swallow the rows after it."""
    lines, number = _lines(text), header.number
    above = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    for _ in range(header.number):
        next(above)
    try:
        for record in csv.reader(lines, above.dialect, strict=True):
            number += 1
            if any(cells := [sys.intern(cell.strip()) for cell in record]):
                yield number, cells
    except csv.Error:
        raise Located("in_row", Refusal("bad_quotes"), row=number + 1) from None


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))
