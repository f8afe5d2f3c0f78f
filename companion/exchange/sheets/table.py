"""The rows under a header as a reading has them, one for each player whatever the layout."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import lru_cache

from companion.exchange.contents import LocatedRefusal
from companion.exchange.limits import LARGEST_MATCH
from companion.exchange.reading import SCORES, SKIP, Header, Reading, Rows
from companion.exchange.sheets.headings import (
    COUNTS,
    headings_in,
    is_absent,
    is_numbered,
    is_outcome,
    is_total,
    is_undecided,
    player_in,
    table_of,
)
from companion.exchange.sheets.numbers import is_number
from companion.exchange.sheets.records import Records
from companion.exchange.sheets.roles import guess_roles
from companion.exchange.sheets.rows import CELLS, OPPONENT, Row
from companion.exchange.typed import excerpt
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_DIGIT = re.compile(r"\d")
_BYTES_A_ROW = 25  # What an empty row counts for towards the limit on a match's size.


class Columns:
    """The columns under one header, which turn a record's cells into rows."""

    def __init__(self, header: Header, rows: Rows) -> None:
        """Refuse a header that lacks a column, or has one twice."""
        if fault := _fault_of(header, rows):
            raise LocatedRefusal("in_row", fault, row=header.number)
        self.header, self._rows = header, rows
        self._places = [next(iter(header.places_of(column)), None) for column in CELLS]
        self._headings = dict(zip(header.roles, header.headings, strict=True))
        self._opponents = header.places_of(OPPONENT)
        self._has_outcomes = is_outcome(self._headings.get("winner", ""))
        self.players = {
            place: (player_in(heading) or heading, self._headings | {"points": heading})
            for place in header.places_of(SCORES)
            for heading in [header.headings[place]]
        }

    def shared_row(self, number: int, cells: list[str]) -> Row:
        """Return a record as one row, with whatever tells its match from others as its `match`."""
        row = Row.of(number, [_cell(cells, place) for place in self._places], self._headings)
        if not row.match and is_numbered(row.game):
            row = row._replace(match=row.game, game="")
        if self._rows == Rows.GAMES and row.round and not is_total(row.round):
            row = row._replace(match=f"{row.match} {row.round}".strip(), round="")
        if self._opponents and row.player:
            names = table_of([row.player, *(_cell(cells, place) for place in self._opponents)])
            row = row._replace(match=" ".join([row.match, *names]))
        if self._has_outcomes and is_undecided(row.winner):
            row = row._replace(winner="")
        return row

    def labels_in(self, cells: list[str]) -> dict[int, str]:
        """Return, by index, the date, match and round in a record, which blanks below repeat."""
        return {
            place: cell
            for place, (role, cell) in enumerate(zip(self.header.roles, cells, strict=False))
            if role in ("date", "match", "round") and cell and not is_total(cell)
            if role == "match" or _DIGIT.search(cell)
        }

    def rows_in(self, number: int, cells: list[str]) -> list[Row]:
        """Return a row for each player that a record has a score for."""
        row = self.shared_row(number, cells)
        if not self.players:
            return [row] if row.player or row.has_counts or row.points else []
        if self._rows == Rows.GAMES and not row.match:
            row = row._replace(match=f"row {number}")
        return [
            row._replace(player=name, points=score, headings=headings)
            for place, (name, headings) in self.players.items()
            if not is_absent(score := _cell(cells, place))
        ]


def _cell(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _fault_of(header: Header, rows: Rows) -> Refusal | None:
    """Return why no game could be read under this header, or None."""
    roles = header.roles
    for column in CELLS:
        if len(places := header.places_of(column)) > 1:
            return Refusal("column_twice", column=excerpt(header.headings[places[0]]))
    needed = [] if SCORES in roles else ["player"]
    if not (SCORES in roles or "points" in roles):
        needed += COUNTS if COUNTS.keys() & set(roles) else ["points"]
        needed += ["round"] if rows == Rows.GAMES else []
    missing = next((column for column in needed if column not in roles), None)
    return Refusal("column_missing", column=missing) if missing else None


class Table:
    """A sheet's records under its header, and under any later header that names other columns."""

    def __init__(self, records: Records, reading: Reading) -> None:
        self.records, self.reading = records, reading
        self._header_rows = [reading.header.number]
        self._handed_down: dict[int, dict[int, str]] = {}
        self._columns_at = lru_cache(maxsize=8)(self._columns_at_row)

    def scan(self, left_out: list[int]) -> Iterator[tuple[int, list[Row]]]:
        """Yield each record's number and rows, in order. Call this once, before `rows_of`.

        The numbers of totals, and of the records that the reading leaves out, go in `left_out`.
        The next record gets the date and labels of those that the reading leaves out.
        """
        labels: dict[int, str] = {}
        columns = self._columns_at(self._header_rows[0])
        for number in range(self._header_rows[0] + 1, len(self.records) + 1):
            if not any(cells := self.records[number]):
                continue
            if (choice := self.reading.row_choices.get(number)) is None:
                if _is_header(columns, number, cells):
                    self._header_rows.append(number)
                    columns = self._columns_at(number)
                    continue
                choice = not _is_total(columns, number, cells)
            if not choice:
                left_out.append(number)
                labels |= columns.labels_in(cells) if number in self.reading.row_choices else {}
                continue
            if labels:
                self._handed_down[number], labels = labels, {}
                cells = self._cells_at(number)
            if (rows := columns.rows_in(number, cells)) and any(cells[len(columns.header.roles) :]):
                raise LocatedRefusal("in_row", Refusal("too_many_cells"), row=number)
            yield number, rows

    def rows_at(self, number: int) -> list[Row]:
        """Return the rows in one record."""
        header = self._header_rows[bisect(self._header_rows, number) - 1]
        return self._columns_at(header).rows_in(number, self._cells_at(number))

    def _cells_at(self, number: int) -> list[str]:
        """Return a record's cells, with any blank filled in from a left-out record above it."""
        if labels := self._handed_down.get(number):
            return [cell or labels.get(at, "") for at, cell in enumerate(self.records[number])]
        return self.records[number]

    def rows_of(self, numbers: Iterable[int]) -> list[Row]:
        """Return the rows in the records of one match. Refuse a match that is too large."""
        rows, size = [], 0
        for number in numbers:
            rows += (own := self.rows_at(number))
            size += self.records.size_of(number) + _BYTES_A_ROW * len(own)
            if size > LARGEST_MATCH:
                cause = TooLarge("match_too_large", megabytes=LARGEST_MATCH // 10**6)
                raise LocatedRefusal("in_row", cause, row=number)
        return rows

    def _columns_at_row(self, number: int) -> Columns:
        """Return the columns of a header. A heading that the first header has keeps its role."""
        first = self.reading.header
        if number == first.number or tuple(cells := self.records[number]) == first.headings:
            return Columns(first, self.reading.rows)
        as_before = dict(zip(first.headings, first.roles, strict=True))
        guessed = guess_roles(cells, [["0"] * len(cells)] if SCORES in first.roles else [["x"]])
        roles = (as_before.get(cell, role) for cell, role in zip(cells, guessed, strict=True))
        return Columns(Header(number, tuple(cells), tuple(roles)), self.reading.rows)


def _is_header(columns: Columns, number: int, cells: list[str]) -> bool:
    """Return whether a record repeats the header, perhaps in another order or with other names."""
    if tuple(cells) == columns.header.headings:
        return True
    if columns.players:
        known = () if any(map(is_number, cells)) else headings_in(columns.header.headings).keys()
        return bool(known) and headings_in(cells).keys() >= set(known)
    if _DIGIT.search(columns.shared_row(number, cells).date):
        return False
    found = headings_in(cells)
    return "player" in found and bool(found.keys() & {"date", "points", "round"})


def _is_total(columns: Columns, number: int, cells: list[str]) -> bool:
    """Return whether a record says that it holds totals or averages instead of scores."""
    first = next(filter(None, cells))
    if not any(map(is_total, cells)):
        return False
    row = columns.shared_row(number, cells)
    if columns.players:
        return any(map(is_total, (row.round, row.date, row.match, first)))
    if is_total(row.round) or (is_total(row.player) and not (row.round or row.winner)):
        return True
    is_a_players = row.player and (row.date or row.round or row.match not in ("", row.player))
    return not is_a_players and is_total(first)


def unused_headings(header: Header) -> list[str]:
    """Return the headings of the columns that are left out though no role is known for them."""
    skipped = (header.headings[place] for place in header.places_of(SKIP))
    return [cell for cell in skipped if any(map(str.isalpha, cell)) and not headings_in([cell])]
