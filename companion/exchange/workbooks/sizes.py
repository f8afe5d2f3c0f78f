"""Refusing a workbook that would fill the memory, before the reader sees it."""

import io
import re
from zipfile import ZipFile

from companion.exchange.limits import LARGEST_UNPACKED, MOST_CELLS
from companion.store.errors import TooLarge

# This skips self-closing cells, which have only a style, because the reader leaves them out.
_EXCEL_CELL = re.compile(
    rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,7})(\d{1,12})[^<>]*(?<!/)>"""
)
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(?![-\w])([^<>]*)>")
_REPEATED = re.compile(rb"""-repeated=["']\+?(\d{1,30})""")


def check_size(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise TooLarge("workbook_too_large", megabytes=LARGEST_UNPACKED // 10**6)
        for part in archive.infolist():
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)  # This fails if the stated size is false.
            if max(_excel_span(content), _open_document_span(content)) > MOST_CELLS:
                raise TooLarge("sheet_too_large", most=MOST_CELLS)


def _excel_span(sheet: bytes) -> int:
    """Return the number of cells in the rectangle from A1 that an Excel sheet's values span."""
    rows, columns = 0, set()
    for cell in _EXCEL_CELL.finditer(sheet):
        rows = max(rows, int(cell[2]))
        columns.add(cell[1])
    return rows * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    places = enumerate(reversed(letters.upper()))
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in places)


def _open_document_span(content: bytes) -> int:
    """Return the number of cells that the values of the largest OpenDocument sheet span.

    Empty rows and cells are repeated out to the sheet's edges, but cost nothing.
    """
    row = column = widest = largest = 0
    for tag in _OPEN_DOCUMENT_TAG.finditer(content):
        times = int(found[1]) if (found := _REPEATED.search(tag[2])) else 1
        if not tag[1]:
            row = widest = 0
        elif tag[1] == b"-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2]:
                widest = max(widest, column)
                largest = max(largest, row * widest)
    return largest
