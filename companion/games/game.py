"""What the ledger and the history need from a game."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from companion.games.refusal import Refusal

Cell: TypeAlias = str
"""One thing to fill in, named by a path such as ``round/2/seat/3``."""

Value: TypeAlias = Any
"""What a cell holds: any JSON value, or None while it is empty."""

Record: TypeAlias = dict[str, Any]
"""A round or a game with every move in it, as the referee reads and writes it."""

State = TypeVar("State")


class Change(NamedTuple):
    cell: Cell
    was: Value
    now: Value


@dataclass(frozen=True)
class Standings:
    totals: tuple[float | None, ...]
    """Whole numbers, except in a result from elsewhere, which may have fractions or no scores."""

    ranks: tuple[int, ...]
    finished: bool
    cut_short: bool = False
    """The table stopped before the end, and counted what it had scored."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if self.finished and rank == 1)


class ScoredRound(NamedTuple):
    """A round that counts, by seat."""

    number: int
    points: tuple[int, ...]
    verdicts: tuple[str | None, ...]
    """How it went for each player, in a word of the game's own. Statistics count these."""


class Line(NamedTuple):
    """One player's round, as a row of a spreadsheet has it."""

    round: int
    seat: int
    counts: tuple[int | None, ...]
    """In the order of Paper.counts."""

    points: int | None
    anyway: bool = False
    """Recorded although the rules say that it cannot have happened."""


@dataclass(frozen=True)
class Paper(Generic[State]):
    """How a game that is scored by rounds goes onto a spreadsheet and comes back."""

    counts: Mapping[str, str]
    """What a player's round is scored from: each column, and the headings that it goes by."""

    options: Mapping[str, str]
    """The same for the options that a sheet can give. They are whole numbers."""

    lines: Callable[[State], Sequence[Line]]
    cells: Callable[[State, Sequence[Line], bool], dict[Cell, Value]]
    """From the start state. The flag allows rounds that the table has yet to fill or mend."""


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State]):
    start: Callable[[int, Mapping[str, Value]], State]
    """The state before any entry, from the number of players and the options."""

    apply: Callable[[State, Cell, Value], State]
    """It checks the shape of the cell and its value too, since an archive can hold anything."""

    standings: Callable[[State], Standings]

    filled_in: Callable[[State], Mapping[Cell, Value]] = lambda _: {}
    """What tracked play shows in cells that nobody typed."""

    scored_rounds: Callable[[State], Sequence[ScoredRound]] = lambda _: ()

    in_order: Callable[[State, tuple[int, ...]], State] = lambda state, _: state
    """The start state, for seats that play in that order."""

    has_begun: Callable[[State], bool] = lambda _: True
    """Whether anything is written against a seat. Until then, players can be added or removed."""

    cut_short: Callable[[State], State] = lambda state: state
    """Finished on what is scored, unless it is over anyway. It refuses if nothing is scored."""

    breaches: Callable[[State], Sequence[Cell]] = lambda _: ()
    """Moves that stay on the pad, although they turned out to be against the rules."""

    def replay(
        self,
        players: int,
        options: Mapping[str, Value],
        cells: Mapping[Cell, Value],
        order: Sequence[int] = (),
        ended: bool = False,
    ) -> State:
        state = self.start(players, options)
        if list(order) != sorted(order):
            state = self.in_order(state, tuple(order))
        return self.apply_cells(state, cells, ended)

    def apply_cells(self, state: State, cells: Mapping[Cell, Value], ended: bool = False) -> State:
        """From a state that holds only cells which come before these, or which these replace."""
        for cell in in_playing_order(cells):
            try:
                state = self.apply(state, cell, cells[cell])
            except Refusal as refusal:
                refusal.cell = cell
                raise
        return self.cut_short(state) if ended else state


@dataclass(frozen=True, kw_only=True)
class Game(Rules[State]):
    title: str
    players: range
    other_titles: tuple[str, ...] = ()
    bgg_id: int | None = None
    """Its number on BoardGameGeek."""

    mode: Callable[[Mapping[str, Value]], str]
    """A word for the options. Totals are compared only within one mode."""

    paper: Paper[State] | None = None

    pin_past: Callable[[State, Mapping[str, Value]], dict[str, Value]] = lambda _, new: dict(new)
    """Add to new options whatever keeps the finished rounds of this state as they were played."""

    pins: tuple[str, ...] = ()
    """The names of the options that `pin_past` adds."""

    def without_pins(self, options: Mapping[str, Value]) -> dict[str, Value]:
        """Return only the options that the players chose."""
        return {name: value for name, value in options.items() if name not in self.pins}

    def check_options(self, options: Mapping[str, Value]) -> None:
        """For a bare result, whose seats need not suit the game."""
        self.start(self.players[0], options)

    def same_options(
        self, players: int, one: Mapping[str, Value], other: Mapping[str, Value]
    ) -> bool:
        """However they are spelled: one that is left out has its usual value."""
        return self.start(players, one) == self.start(players, other)

    def check_count(self, players: int) -> None:
        if players not in self.players:
            raise Refusal("player_count", fewest=self.players[0], most=self.players[-1])


def rank(merits: Sequence[tuple[float, ...]]) -> tuple[int, ...]:
    """Places from 1, highest merit first. Equals share a place."""
    rising = sorted(merits)
    return tuple(1 + len(rising) - bisect_right(rising, merit) for merit in merits)


def in_playing_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=_playing_order)


@lru_cache(maxsize=4096)
def _playing_order(cell: Cell) -> list[tuple[int, str]]:
    """A shorter number is a smaller one."""
    return [(len(part) if part.isdecimal() else 0, part) for part in cell.split("/")]
