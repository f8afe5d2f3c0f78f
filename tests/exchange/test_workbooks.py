"""Excel's and LibreOffice's own files."""

import io
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlwt
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from companion.exchange.workbooks import sizes
from tests.support.reading import read, results, why_not
from tests.support.sheets import counts, exported, imported, played, result, sheet

DAY = date(2026, 4, 2)
TABLE = [["Our scores"], [], ["Date", "Kim", "Max"], [DAY, 9, 4.5], [DAY, 2, "8"]]
GAMES = ["Kim 9* Max 4.5", "Kim 2 Max 8*"]


def xlsx(start=(0, 0), **sheets):
    with Workbook(file := io.BytesIO(), {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            page = book.add_worksheet(name)
            for number, row in enumerate(rows, start[0]):
                page.write_row(number, start[1], row)
    return file.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Scores">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(*cells, times=1):
    kinds = {date: "date", int: "float", str: "string"}
    fields = {date: "date-value", int: "value", str: "string-value"}
    filled = "".join(
        f'<table:table-cell office:value-type="{kinds[type(cell)]}" '
        f'office:{fields[type(cell)]}="{cell}"></table:table-cell>'
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{times}">{filled}</table:table-row>'


def test_the_sheet_with_the_table_is_found_and_its_dates_are_never_ambiguous():
    data = xlsx(Notes=[["Bring cake"]], Empty=[], Scores=TABLE)
    assert results(data) == GAMES
    assert {game.day for game in read(data)} == {DAY}


def test_open_document_is_read_too():
    assert results(ods(ods_row("Date", "Kim", "Max") + ods_row(DAY, 2, 8))) == GAMES[1:]


def test_several_tables_make_a_question():
    data = xlsx(Spring=TABLE, Autumn=TABLE[:4])
    assert "More than one sheet has scores (Spring and Autumn)" in why_not(data)
    assert results(data, sheet="autumn") == GAMES[:1]
    assert "no sheet called “Winter”" in why_not(data, sheet="Winter")


def test_an_error_has_the_row_number_that_the_spreadsheet_shows():
    assert "Row 10" in why_not(xlsx(start=(4, 2), Scores=[*TABLE, [DAY, 1, "many"]]))


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04\x14", b"\xd0\xcf\x11\xe0\xa1", xlsx(A=TABLE)[:-99]], ids=range(3)
)
def test_a_damaged_workbook_says_so(data):
    assert "damaged, has a password" in why_not(data)


def test_a_workbook_that_would_fill_the_memory_is_refused_unread(monkeypatch):
    assert "stray cell" in why_not(xlsx(start=(1_000_000, 16_000), A=[[1]]))
    assert "stray cell" in why_not(ods(ods_row(*range(10), times=1_000_000)))
    monkeypatch.setattr(sizes, "LARGEST_UNPACKED", 1_000_000)
    assert "1 MB at most once it is uncompressed" in why_not(ods(" " * 1_000_000))


def test_the_export_has_real_dates_and_numbers_and_text_that_stays_text(app):
    names = ["=1+1", "007", "'=2", "http://a.test"]
    typed = [f"'{name}" for name in names[:3]] + names[3:]
    before = imported(sheet(played(names=typed), result(2, "2026-03-15", Kim=3.5, Max=-1)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data := exported("xlsx")))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[3] for row in rows[1:5]] == names
    assert rows[1][1] in (date(2026, 3, 14), datetime.fromisoformat("2026-03-14"))
    assert rows[1][4:6] == [4, 4]
    assert counts(data) == (0, 2)
    assert imported(data, group="Copy")["games"] == before["games"]


def test_an_old_excel_file_gives_the_same_games():
    page = (book := xlwt.Workbook()).add_sheet("Scores")
    for number, row in enumerate(TABLE):
        for place, cell in enumerate(row):
            page.write(
                number,
                place,
                cell,
                xlwt.easyxf(num_format_str="dd/mm/yy" if cell == DAY else "General"),
            )
    book.save(file := io.BytesIO())
    assert results(file.getvalue()) == GAMES
    assert read(file.getvalue())[0].day == DAY


def test_a_duration_that_is_far_too_long_is_refused_in_words():
    with Workbook(file := io.BytesIO()) as book:
        book.add_worksheet().write(0, 0, 10**11, book.add_format({"num_format": "[h]:mm:ss"}))
    assert "a date or a duration" in why_not(file.getvalue())


def test_a_name_that_looks_like_rich_text_comes_back(app):
    counts(sheet(result(1, "2026-03-14", **{"<r>a & b</r>": 3, "Kim": 1})))
    assert results(exported("xlsx")) == ["<r>a & b</r> 3* Kim 1"]
