"""The rows under a header, one for each player whatever the layout."""

import re
from collections.abc import Iterator
from itertools import islice

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.sheets.header import Header
from companion.exchange.sheets.headings import headings_in, is_numbered, is_total
from companion.exchange.sheets.player_columns import is_absent, player_columns_in, unknown_headings
from companion.exchange.sheets.records import records
from companion.exchange.sheets.rows import Row
from companion.exchange.typed import excerpt
from companion.games.refusal import Refusal

_DIGIT = re.compile(r"\d")


def rows_under(header: Header, data: bytes, remarks: Remarks) -> Iterator[Row]:
    """Yield a Row for each player's score under the header, whatever the sheet's layout.

    A blank match cell means the one above, as in merged cells.
    """
    below = islice(records(data, header.separator, header.number), header.number, None)
    stripped = ((number, list(map(str.strip, cells))) for number, cells in below if any(cells))
    filled = ((number, cells) for number, cells in stripped if any(cells))
    layout, match = _read_player_columns if header.players else _read_player_rows, ""
    for column in unknown_headings(header.cells, header.players) if header.players else ():
        remarks.warn(Refusal("column_skipped", column=excerpt(column)))
    for row in layout(header, filled):
        match = row.match or match
        if row.player or row.has_counts or row.points:
            yield row if row.match == match else row._replace(match=match)
        else:
            remarks.warn(Refusal("row_skipped", row=row.number))


def _read_player_rows(header: Header, filled: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    """Yield the rows of a sheet with a row per player, skipping totals and repeated headers."""
    places = header.places()
    for number, cells in filled:
        row = _row(number, cells, places)
        if not _DIGIT.search(row.date) and _is_header(cells):
            header = Header(number, header.separator, cells)
            places = header.places()
        elif not (is_total(row.round) or _is_sum(row, cells)):
            if row.player or row.has_counts or row.points:
                _check_width(number, cells, header)
            yield row


def _read_player_columns(header: Header, filled: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    """Yield a row for each player's score in a sheet that has a column for each player."""
    places, known = header.places(), headings_in(header.cells).keys()
    for number, cells in filled:
        row = _row(number, cells, places)._replace(points="", rank="")
        if players := _new_players(header, cells):
            header = Header(number, header.separator, cells, players)
            places = header.places()
            continue
        if any(map(is_total, (row.round, row.date, row.match, next(filter(None, cells))))):
            continue
        _check_width(number, cells, header)
        present = [p for p in header.players if p < len(cells) and not is_absent(cells[p])]
        if present and "round" in known and not row.round:
            raise LocatedRefusal("in_column", Refusal("cell_blank"), row=number, column="round")
        if not (row.match or "round" in known or is_numbered(row.game)):
            row = row._replace(match=f"row {number}")
        yield from [
            row._replace(player=header.cells[place].strip(), points=cells[place])
            for place in present
        ] or [row]


def _new_players(header: Header, cells: list[str]) -> tuple[int, ...]:
    """Return the players' columns if `cells` repeats the header, perhaps with other names."""
    if cells == header.cells:
        return header.players
    known = headings_in(header.cells).keys()
    if known and known <= headings_in(cells).keys():
        return player_columns_in(cells, [["0"] * len(cells)])
    return ()


def _row(number: int, cells: list[str], places: list[int]) -> Row:
    return Row.of(number, [cells[place] if place < len(cells) else "" for place in places])


def _is_header(cells: list[str]) -> bool:
    found = headings_in(cells)
    return "player" in found and bool(found.keys() & {"date", "points", "round"})


def _check_width(number: int, cells: list[str], header: Header) -> None:
    if any(cells[len(header.cells) :]):
        raise LocatedRefusal("in_row", Refusal("too_many_cells"), row=number)


def _is_sum(row: Row, cells: list[str]) -> bool:
    """Return whether the row holds totals instead of a player's score."""
    if is_total(row.player) and not (row.round or row.winner):
        return True
    if row.player and (row.date or row.round or row.match not in ("", row.player)):
        return False
    return is_total(next(filter(None, cells)))
