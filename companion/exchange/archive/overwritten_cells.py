"""Validating the values that a log writes and later overwrites, since the log still shows them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from companion.games.game import Cell, Change, Rules, Value, in_playing_order


class OverwrittenCells:
    """A validator that applies each value in a log to the rules, as it is written.

    Cells whose names differ only in the last part, such as a round's moves, form a run. Each run is
    replayed by itself, from the first of its cells that changed, so the work stays linear.
    """

    def __init__(self, rules: Rules[Any], start: Any) -> None:
        self.work = 0
        """The number of cells applied so far."""

        self._rules, self._start = rules, start
        self._applied: defaultdict[str, dict[Cell, Any]] = defaultdict(dict)

    def start_again(self, start: Any, cells: Mapping[Cell, Value]) -> None:
        """Check a game's stored values against its rules again, from a new starting state.

        The starting state changes when, for example, the options do.
        """
        self._start = start
        applied = [
            Change(cell, None, cells.get(cell)) for run in self._applied.values() for cell in run
        ]
        self._applied.clear()
        self.check(cells, applied)

    def check(self, cells: Mapping[Cell, Value], changes: Sequence[Change]) -> None:
        """Apply the changed values by the game's rules, and raise a refusal if any is illegal.

        `cells`, the game's stored values by key, must already include the changes.
        """
        waiting: defaultdict[str, set[Cell]] = defaultdict(set)
        for cell, _, _ in changes:
            states = self._applied[run := cell.rpartition("/")[0]]
            waiting[run].add(cell)
            while cell in states:
                waiting[run].add(states.popitem()[0])
        for run, unchecked in waiting.items():
            states = self._applied[run]
            state = next(reversed(states.values()), self._start)
            for cell in in_playing_order(filter(cells.__contains__, unchecked)):
                state = states[cell] = self._rules.apply(state, cell, cells[cell])
                self.work += 1
