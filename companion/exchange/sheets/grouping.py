"""Grouping a file's rows into matches: by label, by day, and by a player's name repeating.

A match is one played game, and its label is the text in the match column.
"""

import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.limits import LARGEST_MATCH, MOST_GAMES
from companion.exchange.sheets.dates import likely_day
from companion.exchange.sheets.headings import is_numbered
from companion.exchange.sheets.numbers import read_round
from companion.exchange.sheets.rows import Row
from companion.exchange.sheets.typos import Label, check_labels
from companion.exchange.typed import normalise
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge
from companion.store.names import name_key
from companion.store.tokens import digest


@dataclass
class DatesAbove:
    """The dates seen so far by row, since a blank date means the one above, as in merged cells."""

    rows: list[int] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)

    def note(self, row: Row) -> None:
        """Remember the row's date, if it has a new one. Rows must come in order."""
        if row.date and self.dates[-1:] != [row.date]:
            self.rows.append(row.number)
            self.dates.append(row.date)

    def at(self, row: Row) -> str:
        """Return the row's own date, or else the nearest one above it."""
        above = bisect(self.rows, row.number)
        return row.date or (self.dates[above - 1] if above else "")


def matches_of(rows: Iterable[Row], above: DatesAbove, remarks: Remarks) -> list[bytearray]:
    """Group rows into matches, and return each match's packed rows in the file's order.

    They are packed because rows can come in any order, and so must all be held in memory.
    """
    labels = _by_label(rows, above)
    if "" in labels and len(labels) > 1:
        row = next(Row.unpack(labels[""].rows))
        raise LocatedRefusal("in_column", Refusal("cell_blank"), row=row.number, column="match")
    check_labels(list(labels.values()))
    matches: list[bytearray] = []
    while labels:
        label = labels.popitem()[1]
        whole = label.text and not label.has_several_dates
        matches += [label.rows] if whole else _split(label, above, remarks)
        _check_count(len(matches))
    for packed in matches:
        _check_size(packed)
    return sorted(matches, key=lambda packed: next(Row.unpack(packed)).number)


def _by_label(rows: Iterable[Row], above: DatesAbove) -> dict[str, Label]:
    """Group rows by their match label, and note their dates in `above`."""
    labels: dict[str, Label] = {}
    last, text = None, ""
    for row in map(_labelled, rows):
        above.note(row)
        if not last or row.match != text:
            key = row.match and digest(unicodedata.normalize("NFKC", row.match))
            label = labels.setdefault(key, Label(row.match[:80], above.at(row)))
            _check_count(len(labels))
            if last:
                last.next, label.previous = label, last
            last, text = label, row.match
        last.rows += row.packed()
        last.has_several_dates |= above.at(row) != last.date
    return labels


def _labelled(row: Row) -> Row:
    """Return the row with a value such as “Game 2” moved from its game to its blank match cell."""
    if not row.match and is_numbered(row.game):
        return row._replace(match=row.game, game="")
    return row


def _split(label: Label, above: DatesAbove, remarks: Remarks) -> list[bytearray]:
    """Split a label's rows into matches: by day, and if the label is blank, by repeated players.

    Rows that all make one game stay together, and reading that game reports any date that differs.
    """
    by_day: dict[date | str, bytearray] = {}
    for row in Row.unpack(label.rows):
        by_day.setdefault(likely_day(above.at(row)), bytearray()).extend(row.packed())
        _check_count(len(by_day))
    parts = _join_overnight(by_day.values())
    if len(label.rows) <= LARGEST_MATCH and len(list(islice(_games_in(label.rows), 2))) == 1:
        days = {likely_day(row.date) for row in Row.unpack(label.rows) if row.date}
        if len(days) < 2 or any(part.count(1) == 1 or not _starts_a_game(part) for part in parts):
            return [label.rows]
    if label.text:
        return parts
    games: list[bytearray] = []
    for day_rows in parts:
        for position, game in enumerate(_games_in(day_rows)):
            if position:
                _warn_if_unsure(games[-1], game, remarks)
            games.append(game)
            _check_count(len(games))
    return games


def _join_overnight(by_day: Iterable[bytearray]) -> list[bytearray]:
    """Join each day's rows that lack a round 1 to the day before, as rounds after midnight."""
    parts: list[bytearray] = []
    for day_rows in by_day:
        if parts and not _starts_a_game(day_rows):
            parts[-1] += day_rows
        else:
            parts.append(day_rows)
    return parts


def _starts_a_game(packed: bytearray) -> bool:
    """Return whether the packed rows can start a game: they have a round 1, or no rounds at all."""
    rounds = {_round(row.round) for row in Row.unpack(packed) if row.round}
    return not rounds or 1 in rounds


def _games_in(packed: bytearray) -> Iterator[bytearray]:
    """Split packed rows into games, wherever a player repeats a round or the title changes."""
    game, seen, round, title = bytearray(), set[object](), None, ""
    for row in Row.unpack(packed):
        round = _round(row.round) if row.round else round
        turn = name_key(row.player), round
        if turn in seen or (title and row.game and normalise(row.game) != title):
            yield game
            game, seen = bytearray(), set()
        title = normalise(row.game) or title
        seen.add(turn)
        game += row.packed()
        _check_size(game)
    yield game


def _warn_if_unsure(before: bytearray, after: bytearray, remarks: Remarks) -> None:
    """Warn if the last row of `before` might instead be the first row of `after`.

    A newcomer who is listed first in a game looks like the last player of the game before.
    """
    *others, last = Row.unpack(before)
    next_players = {name_key(row.player) for row in Row.unpack(after)}
    if len(others) > 1 and not last.round and name_key(last.player) not in next_players:
        remarks.warn(Refusal("unsure_split", row=last.number, name=last.player[:40]))


def _round(cell: str) -> int | str | None:
    """Parse a round's number, or return the cell's text if it is unreadable."""
    with suppress(Refusal):
        return read_round(cell)
    return cell


def _check_count(games: int) -> None:
    if games > MOST_GAMES:
        raise TooLarge("too_many_games", most=MOST_GAMES)


def _check_size(packed: bytearray) -> None:
    if len(packed) > LARGEST_MATCH:
        row = next(Row.unpack(packed[packed.rfind(1, 0, LARGEST_MATCH) + 1 :]))
        cause = TooLarge("match_too_large", megabytes=LARGEST_MATCH // 10**6)
        raise LocatedRefusal("in_row", cause, row=row.number)
