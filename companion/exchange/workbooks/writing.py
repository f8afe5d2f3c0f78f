"""Games as an Excel file, with real dates and numbers."""

import io
from collections.abc import Iterable, Iterator
from datetime import date, time

from companion.exchange.limits import MOST_ROWS
from companion.exchange.past_game import PastGame
from companion.exchange.sheets.writing import COLUMNS, rows_of
from companion.store.errors import TooLarge

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_WIDTHS = {"date": 12, "player": 18, "status": 11, "place": 18, "note": 40, "evening": 18}


def write(games: Iterable[PastGame]) -> Iterator[bytes]:
    from xlsxwriter import Workbook  # Imported here, since most servers never need it.

    with Workbook(file := io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Games")
        formats = {date: "yyyy-mm-dd", time: "hh:mm:ss", str: "@"}
        styles = {kind: book.add_format({"num_format": code}) for kind, code in formats.items()}
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for place, column in enumerate(COLUMNS):
            sheet.set_column(place, place, _WIDTHS.get(column, 9))
        for number, row in enumerate(rows_of(games), 1):
            if number >= MOST_ROWS:
                raise TooLarge("too_many_rows", most=MOST_ROWS)
            for place, cell in enumerate(map(row.get, COLUMNS)):
                if cell not in (None, ""):
                    # The plain `write` would take some names for formulas or links.
                    put = sheet.write_string if isinstance(cell, str) else sheet.write
                    put(number, place, cell, styles.get(type(cell)))
    yield file.getvalue()
