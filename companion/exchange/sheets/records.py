"""A file's records, as the csv module splits them, within the limits on their number and size."""

import csv
import re
from array import array
from collections.abc import Iterator

from companion.exchange.contents import LocatedRefusal
from companion.exchange.limits import LONGEST_ROW, MOST_COLUMNS, MOST_ROWS
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_LINE = re.compile(rb"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


class Records:
    """The records of a UTF-8 CSV file, by row number from 1.

    Only where each record starts is remembered, and it is split again when it is asked for. A
    million rows of strings would take twenty times the size of the file.
    """

    def __init__(self, data: bytes, separator: str, loose_rows: int) -> None:
        """Find the records. Quoting is strict after the first `loose_rows`, which are titles."""
        self._data, self._separator = data, separator
        self._ends = array("L", [0])
        self._ends.extend(end for end, _ in split(data, separator, loose_rows))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def size_of(self, number: int) -> int:
        return self._ends[number] - self._ends[number - 1]

    def __getitem__(self, number: int) -> list[str]:
        """Return a row's cells, without the spaces around them."""
        text = self._data[self._ends[number - 1] : self._ends[number]].decode()
        reader = csv.reader([text], delimiter=self._separator, skipinitialspace=True)
        return [cell.strip() for cell in next(reader)]


def split(data: bytes, separator: str, loose_rows: int) -> Iterator[tuple[int, list[str]]]:
    """Yield each record of a UTF-8 CSV file, after the position at which it ends.

    After the first `loose_rows` rows, quoting is strict, so that a stray quotation mark cannot
    swallow the rest of the file.
    """
    number, start, end = 1, 0, 0

    def too_wide() -> LocatedRefusal:
        cause = TooLarge("row_too_wide", most=MOST_COLUMNS, megabytes=LONGEST_ROW // 10**6)
        return LocatedRefusal("in_row", cause, row=number)

    def measured() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(data):
            if (end := line.end()) - start > LONGEST_ROW:
                raise too_wide()
            yield line[0].decode()

    loose = csv.reader(lines := measured(), delimiter=separator, skipinitialspace=True)
    strict = csv.reader(lines, loose.dialect, strict=True)
    try:
        while (record := next(loose if number <= loose_rows else strict, None)) is not None:
            if number > MOST_ROWS:
                raise TooLarge("too_many_rows", most=MOST_ROWS)
            if len(record) > MOST_COLUMNS:
                raise too_wide()
            yield end, record
            number, start = number + 1, end
    except csv.Error:
        raise LocatedRefusal("in_row", Refusal("bad_quotes"), row=number) from None
