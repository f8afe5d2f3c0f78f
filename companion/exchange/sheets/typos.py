"""Finding typos that would make a wrong game or a wrong player, and guessing what was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.sheets.rows import Row
from companion.exchange.sheets.table import Table
from companion.exchange.typed import excerpt, normalise
from companion.games.game import Line
from companion.games.refusal import Refusal
from companion.store.names import name_key

_MOST_COMPARED = 100
_LONGEST_MATCH = 300
_SERIES = re.compile(r"\d+|(?<=\W)\w{1,2}$|^\w{1,2}$")
"""The parts of a label that tell one match of a series from the next, such as 2 or B."""


@dataclass(eq=False, slots=True)
class Label:
    """A value of the match column, with its row numbers and the labels next to it in the file."""

    text: str
    date: str
    numbers: list[int] = field(default_factory=list)
    has_several_dates: bool = False
    previous: "Label | None" = None
    next: "Label | None" = None


def check_labels(labels: Sequence[Label], table: Table) -> None:
    """Refuse a player's row that is alone under its label and seems to belong to another match.

    A row with a status is skipped, since that says that it is a whole game.
    """
    for label in (label for label in labels if len(label.numbers) == 1):
        row, *fellows = table.rows_at(label.numbers[0])
        others = labels if len(labels) <= _MOST_COMPARED else [label.previous, label.next]
        for other in () if fellows or row.status else filter(None, others):
            between = label.previous is other is label.next and len(other.numbers) < _LONGEST_MATCH
            likely = other is not label and (between or _is_misspelt(label.text, other.text))
            if likely and other.date == label.date and _lacks(table.rows_of(other.numbers), row):
                cause = Refusal("stray_label", value=excerpt(label.text), meant=excerpt(other.text))
                raise LocatedRefusal("in_row", cause, row=row.number)


def _is_misspelt(label: str, other: str) -> bool:
    same_in_series = _SERIES.findall(label.casefold()) == _SERIES.findall(other.casefold())
    return normalise(label) == normalise(other) or (
        same_in_series and _likeness(label, other) >= 0.75
    )


def _lacks(rows: list[Row], row: Row) -> bool:
    """Return whether none of a game's rows has the same player and round as this other row."""
    turn = name_key(row.player), row.round
    return all((name_key(other.player), other.round) != turn for other in rows)


def misspelt_name(names: Sequence[str], lines: Mapping[Line, int]) -> LocatedRefusal | None:
    """Return a refusal if two similar names never share a round, so seem to be one player.

    Return None otherwise. This explains a match that has already been refused.
    """
    rows = defaultdict[int, dict[int, int]](dict)
    for line, row in lines.items():
        rows[line.seat][line.round] = row
    seats = sorted(rows, key=lambda seat: (len(rows[seat]), -seat))[:_MOST_COMPARED]
    pairs = [
        (_likeness(names[seat], names[other]), seat, other)
        for place, seat in enumerate(seats)
        for other in seats[place + 1 :]
        if not rows[seat].keys() & rows[other].keys()
    ]
    likeness, seat, other = max(pairs, default=(0, 0, 0))
    if likeness < 0.6:
        return None
    cause = Refusal("misspelt_name", name=names[seat], meant=names[other])
    return LocatedRefusal("in_row", cause, row=min(rows[seat].values()))


class Spellings:
    """A finder of names that a file has only once, beside a similar name that it has more often.

    It only warns, since both may be real.
    """

    def __init__(self) -> None:
        self._games: Counter[str] = Counter()
        self._first: dict[str, tuple[int, Sequence[str]]] = {}

    def note(self, names: Sequence[str], rows: Iterable[Row]) -> None:
        """Count the names in one game, and remember the row in which each first appears."""
        for name in names:
            if name in self._games or len(self._games) < _MOST_COMPARED:
                self._games[name] += 1
            if self._games[name] == 1 and name not in self._first:
                own = (row.number for row in rows if name_key(row.player) == name_key(name))
                self._first[name] = next(own, 0), names

    def warn(self, remarks: Remarks) -> None:
        """Warn about each name that appears once and looks like a misspelling of another."""
        usual = [name for name, games in self._games.items() if games > 1]
        for name, (row, table) in self._first.items():
            for other in usual if self._games[name] == 1 and row else ():
                differs = name_key(name) != name_key(other) and other not in table
                if differs and _likeness(name, other) >= 0.8:
                    remarks.warn(Refusal("likely_misspelt", row=row, name=name, meant=other))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, normalise(one), normalise(other)).ratio()
