"""A file's records, as the csv module splits them, within the limits on their number and size."""

import csv
import re
from collections.abc import Iterator

from companion.exchange.contents import LocatedRefusal
from companion.exchange.limits import LONGEST_ROW, MOST_COLUMNS, MOST_ROWS
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_LINE = re.compile(rb"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def records(data: bytes, separator: str, loose_rows: int) -> Iterator[tuple[int, list[str]]]:
    """Yield each record of a UTF-8 CSV file with its row number, from 1.

    After the first `loose_rows` rows, quoting is strict, so that a stray quotation mark cannot
    swallow the rest of the file.
    """
    number, size = 1, 0

    def too_wide() -> LocatedRefusal:
        cause = TooLarge("row_too_wide", most=MOST_COLUMNS, megabytes=LONGEST_ROW // 10**6)
        return LocatedRefusal("in_row", cause, row=number)

    def measured() -> Iterator[str]:
        nonlocal size
        for line in _LINE.finditer(data):
            if (size := size + line.end() - line.start()) > LONGEST_ROW:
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
            yield number, record
            number, size = number + 1, 0
    except csv.Error:
        raise LocatedRefusal("in_row", Refusal("bad_quotes"), row=number) from None
