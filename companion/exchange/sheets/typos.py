"""Slips of the keyboard that would make a wrong game or a wrong player, and what was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from companion.exchange.contents import Located, Remarks
from companion.exchange.sheets.rows import Row
from companion.exchange.typed import plain, shown
from companion.games.game import Line
from companion.games.refusal import Refusal
from companion.store.names import name_key

_MOST_COMPARED = 100
_SERIES = re.compile(r"\d+|(?<=\W)\w{1,2}$|^\w{1,2}$")
"""What tells one match of a series from the next."""


@dataclass(eq=False, slots=True)
class Label:
    text: str
    date: str
    rows: bytearray = field(default_factory=bytearray)
    has_several_dates: bool = False
    previous: "Label | None" = None
    next: "Label | None" = None


def check_labels(labels: Sequence[Label]) -> None:
    """A row that is alone under its label, unless its status says that it is a whole game."""
    for label in labels:
        if label.rows.count(1) > 1 or (row := next(Row.unpack(label.rows))).status:
            continue
        others = labels if len(labels) <= _MOST_COMPARED else [label.previous, label.next]
        for other in filter(None, others):
            between = label.previous is other is label.next and len(other.rows) < 10_000
            likely = other is not label and (between or _is_misspelt(label.text, other.text))
            if likely and other.date == label.date and _has_room(other, row):
                cause = Refusal("stray_label", value=shown(label.text), meant=shown(other.text))
                raise Located("in_row", cause, row=row.number)


def _is_misspelt(label: str, other: str) -> bool:
    same_in_series = _SERIES.findall(label.casefold()) == _SERIES.findall(other.casefold())
    return plain(label) == plain(other) or (same_in_series and _likeness(label, other) >= 0.75)


def _has_room(label: Label, row: Row) -> bool:
    turn = name_key(row.player), row.round
    return all((name_key(other.player), other.round) != turn for other in Row.unpack(label.rows))


def misspelt_name(names: Sequence[str], lines: Mapping[Line, int]) -> Located | None:
    """In a match that was refused: two like names that take turns at one seat."""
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
    return Located("in_row", cause, row=min(rows[seat].values()))


class Spellings:
    """A name that a file has once, beside a like one that it has often. Both may be real."""

    def __init__(self) -> None:
        self._games: Counter[str] = Counter()
        self._first: dict[str, tuple[int, Sequence[str]]] = {}

    def note(self, names: Sequence[str], rows: Iterable[Row]) -> None:
        for name in names:
            if name in self._games or len(self._games) < _MOST_COMPARED:
                self._games[name] += 1
            if self._games[name] == 1 and name not in self._first:
                own = (row.number for row in rows if name_key(row.player) == name_key(name))
                self._first[name] = next(own, 0), names

    def warn(self, remarks: Remarks) -> None:
        usual = [name for name, games in self._games.items() if games > 1]
        for name, (row, table) in self._first.items():
            for other in usual if self._games[name] == 1 and row else ():
                differs = name_key(name) != name_key(other) and other not in table
                if differs and _likeness(name, other) >= 0.8:
                    remarks.warn(Refusal("likely_misspelt", row=row, name=name, meant=other))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, plain(one), plain(other)).ratio()
