"""Grouping a sheet's records into matches: by label, by day, and by a player's name repeating.

A match is one played game, and its label is the text in the match column. A match is held as its
records' row numbers, since they can come in any order, and so must all be held until the end.
"""

import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import islice, pairwise

from companion.exchange.contents import Remarks
from companion.exchange.limits import MOST_GAMES
from companion.exchange.reading import Rows
from companion.exchange.sheets.dates import likely_day, read_time
from companion.exchange.sheets.headings import OPTIONS
from companion.exchange.sheets.numbers import read_round
from companion.exchange.sheets.rows import OPPONENT, Row
from companion.exchange.sheets.table import Table
from companion.exchange.sheets.typos import Label, check_labels
from companion.exchange.typed import normalise
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge
from companion.store.names import name_key
from companion.store.tokens import digest

Numbers = list[int]
"""The row numbers of some records."""

USUAL_ROUNDS = len(CLASSIC_BONUSES)
_SHORTEST_GAME = timedelta(minutes=10)


@dataclass
class DatesAbove:
    """The dates seen so far by row, since a blank date means the one above, as in merged cells."""

    rows: Numbers = field(default_factory=list)
    dates: list[str] = field(default_factory=list)

    def note(self, row: Row) -> None:
        """Remember the row's date, if it has a new one. Rows must come in order."""
        if row.date and self.dates[-1:] != [row.date]:
            self.rows.append(row.number)
            self.dates.append(row.date)

    def at(self, number: int) -> str:
        """Return the date in this row, or else the nearest one above it."""
        above = bisect(self.rows, number)
        return self.dates[above - 1] if above else ""


def matches_of(
    table: Table, above: DatesAbove, remarks: Remarks, left_out: Numbers
) -> list[Numbers]:
    """Return the row numbers of each match in the file's order, and note the dates in `above`."""
    labels = _by_label(table, above, remarks, left_out)
    if "" in labels and len(labels) > 1:
        raise table.rows_at(labels[""].numbers[0])[0].refusal("match", Refusal("cell_blank"))
    check_labels(list(labels.values()), table)
    matches: list[Numbers] = []
    for label in labels.values():
        whole = _names_a_match(label, table) and not label.has_several_dates
        matches += [label.numbers] if whole else _split(label, table, above, remarks)
        _check_count(len(matches))
    return sorted(matches)


def _names_a_match(label: Label, table: Table) -> bool:
    """Return whether a label is for one game a day. The same opponents may play several."""
    return bool(label.text) and OPPONENT not in table.reading.header.roles


def _by_label(
    table: Table, above: DatesAbove, remarks: Remarks, left_out: Numbers
) -> dict[str, Label]:
    """Group the records by the text in their match column. A blank means the text above."""
    labels: dict[str, Label] = {}
    last = None
    for number, rows in table.scan(left_out):
        if not rows:
            remarks.warn(Refusal("row_skipped", row=number))
            left_out.append(number)
            continue
        above.note(row := rows[0])
        if row.match or not last:
            key = row.match and digest(unicodedata.normalize("NFKC", row.match))
            label = labels.get(key) or labels.setdefault(
                key, Label(row.match[:80], above.at(number))
            )
            _check_count(len(labels))
            if last and last is not label:
                last.next, label.previous = label, last
            last = label
        last.numbers.append(number)
        last.has_several_dates |= above.at(number) != last.date
    return labels


def _split(label: Label, table: Table, above: DatesAbove, remarks: Remarks) -> list[Numbers]:
    """Split a label's records into matches: by day, and unless it names one, by their players.

    Records that all make one game stay together, and reading it reports any date that differs.
    """
    by_day: dict[date | str, Numbers] = {}
    for number in label.numbers:
        by_day.setdefault(likely_day(above.at(number)), []).append(number)
        _check_count(len(by_day))
    parts = _join_overnight(by_day.values(), table)
    if len(list(islice(_games_in(label.numbers, table), 2))) == 1:
        days = {likely_day(row.date) for row in table.rows_of(label.numbers) if row.date}
        is_piece = (len(table.rows_of(p)) == 1 or not _starts_a_game(p, table) for p in parts)
        if len(days) < 2 or any(is_piece):
            return [label.numbers]
    if _names_a_match(label, table):
        return parts
    games: list[Numbers] = []
    for day in parts:
        for position, game in enumerate(_games_in(day, table)):
            if position:
                _warn_if_unsure(table.rows_of(games[-1]), table.rows_of(game), remarks)
            games.append(game)
            _check_count(len(games))
    return games


def _join_overnight(by_day: Iterable[Numbers], table: Table) -> list[Numbers]:
    """Join each day's records that lack a round 1 to the day before, as rounds after midnight."""
    parts: list[Numbers] = []
    for day in by_day:
        if parts and not _starts_a_game(day, table):
            parts[-1] += day
        else:
            parts.append(day)
    return parts


def _starts_a_game(numbers: Numbers, table: Table) -> bool:
    """Return whether these records can start a game: they have a round 1, or no rounds at all."""
    rounds = (row.round for number in numbers for row in table.rows_at(number)[:1] if row.round)
    return (first := next(rounds, None)) is None or 1 in map(_round, [first, *rounds])


def _games_in(numbers: Numbers, table: Table) -> Iterator[Numbers]:
    """Split records into games, wherever a player repeats a round or the title or time changes."""
    game, turns, round, title, before = Numbers(), Counter[object](), None, "", None
    for rows, following in pairwise(_with_an_end(map(table.rows_at, numbers))):
        row = rows[0]
        round = _round(row.round) if row.round else round
        own = [(name_key(each.player), round) for each in rows]
        repeats = any(turns[turn] >= _turns_in_a_game(row, round, table) for turn in own)
        is_retitled = title and row.game and normalise(row.game) != title
        is_later = len(game) > 1 and round is None and _is_next_game(before, row, following)
        if repeats or is_retitled or (is_later and table.reading.rows == Rows.GAMES):
            yield game
            game, turns = [], Counter()
        title, before = normalise(row.game) or title, row
        turns.update(own)
        game.append(row.number)
    yield game


def _with_an_end(records: Iterable[list[Row]]) -> Iterator[list[Row]]:
    yield from records
    yield []


def _turns_in_a_game(row: Row, round: int | str | None, table: Table) -> float:
    """Return how many rows a player has in one game for this round, which may be unnumbered."""
    if round is not None or table.reading.rows == Rows.GAMES:
        return 1
    return float("inf") if any(map(row.cell, OPTIONS)) else USUAL_ROUNDS


def _is_next_game(before: Row | None, row: Row, following: list[Row]) -> bool:
    """Return whether a row and the next have one time of day, well apart from the row before."""
    if not (before and following):
        return False
    then, now, next_one = (
        read_time(each.time or each.date) for each in (before, row, following[0])
    )
    if not (then and now and now == next_one):
        return False
    return abs(datetime.combine(date.min, now) - datetime.combine(date.min, then)) >= _SHORTEST_GAME


def _warn_if_unsure(before: list[Row], after: list[Row], remarks: Remarks) -> None:
    """Warn if the last row of `before` might instead be the first row of `after`.

    A newcomer who is listed first in a game looks like the last player of the game before.
    """
    *others, last = before
    if len(others) < 2 or last.round or last.time != after[0].time:
        return
    has_own_record = others[-1].number != last.number
    if has_own_record and name_key(last.player) not in {name_key(row.player) for row in after}:
        remarks.warn(Refusal("unsure_split", row=last.number, name=last.player[:40]))


def _round(cell: str) -> int | str | None:
    """Parse a round's number, or return the cell's text if it is unreadable."""
    with suppress(Refusal):
        return read_round(cell)
    return cell


def _check_count(games: int) -> None:
    if games > MOST_GAMES:
        raise TooLarge("too_many_games", most=MOST_GAMES)
