"""Checking the values that a log has and then writes over, since it goes on showing them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from companion.games.game import Cell, Change, Rules, Value, in_playing_order


class PassingCells:
    """Cells whose names differ only at the end, such as a round's moves, are a run. Each run is
    replayed by itself, from the first of its cells that changed, so the work stays linear.
    """

    def __init__(self, rules: Rules[Any], start: Any) -> None:
        self.work = 0
        """How many cells it has applied."""

        self._rules, self._start = rules, start
        self._applied: defaultdict[str, dict[Cell, Any]] = defaultdict(dict)

    def start_again(self, start: Any, cells: Mapping[Cell, Value]) -> None:
        """With other options, say."""
        self._start = start
        applied = [
            Change(cell, None, cells.get(cell)) for run in self._applied.values() for cell in run
        ]
        self._applied.clear()
        self.check(cells, applied)

    def check(self, cells: Mapping[Cell, Value], changes: Sequence[Change]) -> None:
        """Once `cells` has those changes."""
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
