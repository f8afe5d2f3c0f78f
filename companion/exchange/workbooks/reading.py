"""Converting the sheet of a workbook that holds the games to CSV, with the same row numbers."""

import csv
import io
import re
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from companion.exchange.limits import LARGEST_FILE
from companion.exchange.reading import Corrections
from companion.exchange.sheets.formulas import escape_cell, unescape_cell
from companion.exchange.sheets.proposing import propose
from companion.exchange.sheets.table import Columns
from companion.exchange.typed import excerpt, normalise
from companion.exchange.workbooks.sizes import check_size
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

if TYPE_CHECKING:  # Each function imports what it uses, since most servers never need it.
    from python_calamine import CalamineWorkbook

_ZIP, _OLD_EXCEL = SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CONTROLS = re.compile("[\0-\x08]")
_MOST_SHEETS = 200
_DAMAGE = BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError


def as_csv(data: bytes, chosen: str | None) -> bytes:
    """Return the workbook's sheet named `chosen` as CSV, or else its one sheet of games."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(_ZIP):
            check_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return _sheet_named(book, chosen) if chosen else _only_table(book)
    except OverflowError:
        raise Refusal("cell_overflows") from None
    except (CalamineError, *_DAMAGE):
        raise Refusal("unreadable_workbook") from None


def _sheet_named(book: "CalamineWorkbook", chosen: str) -> bytes:
    names = book.sheet_names
    alike = (name for name in names if normalise(name) == normalise(chosen))
    if not (name := chosen if chosen in names else next(alike, None)):
        raise Refusal("no_such_sheet", name=excerpt(chosen), sheets=names[:_MOST_SHEETS])
    return _csv(book, name)


def _only_table(book: "CalamineWorkbook") -> bytes:
    """Return the one visible sheet whose columns we know, or else the one with any table, as CSV.

    Refuse if there are several.
    """
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    holding, others, likeliest = [], [], b""
    for sheet in book.sheets_metadata[:_MOST_SHEETS]:
        if (sheet.typ, sheet.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            continue
        table = _csv(book, sheet.name)
        with suppress(Refusal):
            reading = propose(table, Corrections())
            others.append(sheet.name)
            likeliest = likeliest or table
            Columns(reading.header, reading.rows)
            holding.append(sheet.name)
            likeliest = table
    if len(holding or others) > 1:
        raise Refusal("several_sheets", sheets=holding or others)
    return likeliest


def _csv(book: "CalamineWorkbook", name: str) -> bytes:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    text = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(text)
    for row in sheet.iter_rows() if sheet.height else ():
        writer.writerow(map(_as_typed, row))
        if text.buffer.tell() > LARGEST_FILE:  # One long text can fill a million cells.
            raise TooLarge("file_too_large", megabytes=LARGEST_FILE // 10**6)
    text.seek(0)
    return text.buffer.read()


def _as_typed(cell: object) -> str:
    """Return a workbook cell as the text that a CSV file would hold."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    text = _CONTROLS.sub(" ", str(cell))
    # In a workbook a leading apostrophe is part of the text, so it must survive unescaping.
    return text if unescape_cell(text) == text else escape_cell(text)
