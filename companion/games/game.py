"""What the ledger needs from a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

Cell: TypeAlias = str
"""One thing to fill in, named by a path such as ``round/2/seat/3``."""

Value: TypeAlias = Any
"""What a cell holds: any JSON value, or None while it is empty."""

State = TypeVar("State")


class Change(NamedTuple):
    cell: Cell
    was: Value
    now: Value


@dataclass(frozen=True)
class Standings:
    totals: tuple[int, ...]
    ranks: tuple[int, ...]
    finished: bool

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if self.finished and rank == 1)


@dataclass(frozen=True)
class Game(Generic[State]):
    start: Callable[[int, Mapping[str, Value]], State]
    """The state before any entry, from the number of players and the options."""

    apply: Callable[[State, Cell, Value], State]
    standings: Callable[[State], Standings]

    filled_in: Callable[[State], Mapping[Cell, Value]]
    """What tracked play shows in cells that nobody typed."""

    def replay(
        self, players: int, options: Mapping[str, Value], cells: Mapping[Cell, Value]
    ) -> State:
        state = self.start(players, options)
        for cell in sorted(cells, key=_playing_order):
            state = self.apply(state, cell, cells[cell])
        return state


def rank(merits: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from 1, highest merit first. Equals share a place."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def _playing_order(cell: Cell) -> list[tuple[int, str]]:
    return [(int(part), "") if part.isdigit() else (0, part) for part in cell.split("/")]
