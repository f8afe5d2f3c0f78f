"""Sorting a file's rows into matches: by label, by evening, and by a name that comes again."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from companion.exchange.contents import Located, Remarks
from companion.exchange.limits import LARGEST_MATCH, MOST_GAMES
from companion.exchange.sheets.dates import likely_day
from companion.exchange.sheets.headings import is_numbered
from companion.exchange.sheets.numbers import read_round
from companion.exchange.sheets.rows import Row
from companion.exchange.sheets.typos import Label, check_labels
from companion.exchange.typed import plain
from companion.games.refusal import Refusal
from companion.store.errors import TooLarge
from companion.store.names import name_key
from companion.store.tokens import digest


@dataclass
class DatesAbove:
    """A blank date is the one above, as in merged cells."""

    rows: list[int] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)

    def note(self, row: Row) -> None:
        if row.date and self.dates[-1:] != [row.date]:
            self.rows.append(row.number)
            self.dates.append(row.date)

    def at(self, row: Row) -> str:
        above = bisect(self.rows, row.number)
        return row.date or (self.dates[above - 1] if above else "")


def matches_of(rows: Iterable[Row], above: DatesAbove, remarks: Remarks) -> list[bytearray]:
    """In the file's order. Packed, since rows come in any order, and so are all in memory."""
    labels = _by_label(rows, above)
    if "" in labels and len(labels) > 1:
        row = next(Row.unpack(labels[""].rows))
        raise Located("in_column", Refusal("cell_blank"), row=row.number, column="match")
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
    if not row.match and is_numbered(row.game):
        return row._replace(match=row.game, game="")
    return row


def _split(label: Label, above: DatesAbove, remarks: Remarks) -> list[bytearray]:
    """Unless it all makes one game, whose own checks then speak of any date that differs."""
    evenings: dict[date | str, bytearray] = {}
    for row in Row.unpack(label.rows):
        evenings.setdefault(likely_day(above.at(row)), bytearray()).extend(row.packed())
        _check_count(len(evenings))
    parts = _with_their_starts(evenings.values())
    if len(label.rows) <= LARGEST_MATCH and len(list(islice(_games_in(label.rows), 2))) == 1:
        days = {likely_day(row.date) for row in Row.unpack(label.rows) if row.date}
        if len(days) < 2 or any(part.count(1) == 1 or not _starts(part) for part in parts):
            return [label.rows]
    if label.text:
        return parts
    games: list[bytearray] = []
    for evening in parts:
        for position, game in enumerate(_games_in(evening)):
            if position:
                _warn_if_unsure(games[-1], game, remarks)
            games.append(game)
            _check_count(len(games))
    return games


def _with_their_starts(evenings: Iterable[bytearray]) -> list[bytearray]:
    """Rounds that were played after midnight go with the first."""
    parts: list[bytearray] = []
    for evening in evenings:
        if parts and not _starts(evening):
            parts[-1] += evening
        else:
            parts.append(evening)
    return parts


def _starts(packed: bytearray) -> bool:
    rounds = {_round(row.round) for row in Row.unpack(packed) if row.round}
    return not rounds or 1 in rounds


def _games_in(packed: bytearray) -> Iterator[bytearray]:
    """A new one starts where a player has the same round again, or another title is named."""
    game, seen, round, title = bytearray(), set[object](), None, ""
    for row in Row.unpack(packed):
        round = _round(row.round) if row.round else round
        turn = name_key(row.player), round
        if turn in seen or (title and row.game and plain(row.game) != title):
            yield game
            game, seen = bytearray(), set()
        title = plain(row.game) or title
        seen.add(turn)
        game += row.packed()
        _check_size(game)
    yield game


def _warn_if_unsure(before: bytearray, after: bytearray, remarks: Remarks) -> None:
    """A newcomer who is listed first in a game looks like the last player of the one before."""
    *others, last = Row.unpack(before)
    next_players = {name_key(row.player) for row in Row.unpack(after)}
    if len(others) > 1 and not last.round and name_key(last.player) not in next_players:
        remarks.warn(Refusal("unsure_split", row=last.number, name=last.player[:40]))


def _round(cell: str) -> int | str | None:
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
        raise Located("in_row", cause, row=row.number)
