"""Proposing a reading of a sheet: its separator, its header, and what its columns and rows hold."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from companion.exchange.contents import LocatedRefusal
from companion.exchange.reading import Corrections, Header, Reading, Rows
from companion.exchange.sheets.headings import headings_in, is_total
from companion.exchange.sheets.records import split
from companion.exchange.sheets.roles import corrected, guess_roles, player_columns
from companion.exchange.sheets.rows import USUAL_COLUMNS
from companion.exchange.typed import excerpt, normalise
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])', re.IGNORECASE)
_TITLE_ROWS = 100
_FEWEST_HEADINGS = 2
_WIDEST = 200


class _Candidate(NamedTuple):
    """A row that may be the header, under one separator."""

    separator: str
    number: int
    cells: list[str]
    below: list[list[str]]


def propose(data: bytes, corrections: Corrections) -> Reading:
    """Return the likeliest reading of a UTF-8 CSV file that agrees with the corrections."""
    separator, number, cells, below = _find_header(data, corrections)
    chosen = {_place_of(key, cells): role for key, role in corrections.columns.items()}
    header = Header(number, tuple(cells), tuple(corrected(guess_roles(cells, below), chosen)))
    return Reading(separator, header, corrections.rows or _rows(header), corrections.row_choices)


def _rows(header: Header) -> Rows:
    if "round" not in header.roles:
        return Rows.GAMES
    points = (header.headings[place] for place in header.places_of("points"))
    return Rows.RUNNING if any(map(is_total, points)) else Rows.ROUNDS


def _place_of(column: str | int, headings: list[str]) -> int:
    """Return the index of a column that is given by its index or its heading."""
    if isinstance(column, int):
        return column
    alike = (at for at, heading in enumerate(headings) if normalise(heading) == normalise(column))
    if (place := headings.index(column) if column in headings else next(alike, None)) is None:
        listed = ", ".join(map(excerpt, headings[:_WIDEST]))
        raise Refusal("no_such_column", column=excerpt(column), headings=listed)
    return place


def _find_header(data: bytes, corrections: Corrections) -> _Candidate:
    """Return the first of the rows that look most like a header."""
    given = {normalise(key) for key in corrections.columns if isinstance(key, str)}
    candidates = list(_candidates(data, corrections.row_choices))

    def named(row: _Candidate) -> int:
        return len(headings_in(row.cells)) + len(given.intersection(map(normalise, row.cells)))

    def with_players(row: _Candidate) -> int:
        players = player_columns(row.cells[:_WIDEST], row.below)
        return len(players) + named(row) if players else 0

    if not candidates:
        raise Refusal("no_header", header=",".join(USUAL_COLUMNS))
    best = max(candidates, key=named)
    if named(best) >= _FEWEST_HEADINGS and "player" in headings_in(best.cells):
        return best
    if with_players(by_players := max(candidates, key=with_players)):
        # A later header that adds a player continues the sheet.
        known = headings_in(by_players.cells).keys()
        alike = (row for row in candidates if known and headings_in(row.cells).keys() == known)
        return next(filter(with_players, alike), by_players)
    if named(best) >= _FEWEST_HEADINGS:
        return best
    return max(candidates, key=lambda row: sum(map(bool, row.cells)))


def _candidates(data: bytes, row_choices: Mapping[int, bool]) -> Iterator[_Candidate]:
    """Yield each of the first rows that has two cells or more, under each separator."""
    declared = _DECLARED.match(data[:20].decode(errors="ignore"))
    too_large, is_empty = None, True
    for separator in declared[1] + _SEPARATORS if declared else _SEPARATORS:
        start: list[list[str]] = []
        try:
            for _, cells in islice(split(data, separator, _TITLE_ROWS), _TITLE_ROWS):
                start.append([cell.strip() for cell in cells])
        except LocatedRefusal as located:  # The error may only mean that this separator is wrong.
            too_large = located if isinstance(located.cause, TooLarge) else too_large
        for number, cells in enumerate(start, 1):
            if sum(map(bool, cells)) >= _FEWEST_HEADINGS and row_choices.get(number, True):
                yield _Candidate(separator, number, cells, start[number:])
                is_empty, known = False, headings_in(cells)
                if {"date", "player"} <= known.keys() and len(known) > _FEWEST_HEADINGS:
                    break
    if is_empty and too_large:
        raise too_large
