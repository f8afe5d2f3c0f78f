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
    """Each seat's total. Only a result from elsewhere can have fractions or missing scores."""

    ranks: tuple[int, ...]
    finished: bool
    cut_short: bool = False
    """Whether the table stopped before the end, and counted what it had scored."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if self.finished and rank == 1)


class ScoredRound(NamedTuple):
    """A scored round, with each seat's points and verdict."""

    number: int
    points: tuple[int, ...]
    verdicts: tuple[str | None, ...]
    """How the round went for each seat, in a word of the game's own. Statistics count these."""


class Line(NamedTuple):
    """One player's round, as a row of a spreadsheet has it."""

    round: int
    seat: int
    counts: tuple[int | None, ...]
    """The numbers that the round is scored from, in the order of Paper.counts."""

    points: int | None
    anyway: bool = False
    """Whether the round was recorded although the rules say that it cannot have happened."""


@dataclass(frozen=True)
class Paper(Generic[State]):
    """How a game that is scored by rounds is written to a spreadsheet and read back."""

    counts: Mapping[str, str]
    """The columns that a player's round is scored from, each with its accepted headings."""

    options: Mapping[str, str]
    """The columns that give options, each with its accepted headings. Values are whole numbers."""

    lines: Callable[[State], Sequence[Line]]
    """Return a state as the lines of a spreadsheet."""
    cells: Callable[[State, Sequence[Line], bool], dict[Cell, Value]]
    """Return the cells that record these lines, given the starting state.

    The flag allows rounds that the table has yet to fill in or correct.
    """


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State]):
    start: Callable[[int, Mapping[str, Value]], State]
    """Return the state before any entry, given the number of players and the options."""

    apply: Callable[[State, Cell, Value], State]
    """Return the state with one cell applied.

    It also validates the cell's name and value, since an archive can hold anything.
    """

    standings: Callable[[State], Standings]

    tracked_cells: Callable[[State], Mapping[Cell, Value]] = lambda _: {}
    """Return the values that tracked play shows in cells that nobody typed."""

    scored_rounds: Callable[[State], Sequence[ScoredRound]] = lambda _: ()

    in_order: Callable[[State, tuple[int, ...]], State] = lambda state, _: state
    """Return the starting state with the seats playing in the given order."""

    has_begun: Callable[[State], bool] = lambda _: True
    """Return whether anything is recorded for a seat. Until then, players can come and go."""

    cut_short: Callable[[State], State] = lambda state: state
    """End the game on what is scored, unless it is already over. Refuse if nothing is scored."""

    breaches: Callable[[State], Sequence[Cell]] = lambda _: ()
    """Return the cells of moves that stay recorded although they turned out to be illegal."""

    def replay(
        self,
        players: int,
        options: Mapping[str, Value],
        cells: Mapping[Cell, Value],
        order: Sequence[int] = (),
        ended: bool = False,
    ) -> State:
        """Return the game's state after applying its stored moves and scores from the start.

        With `ended`, the game is then ended early.
        """
        state = self.start(players, options)
        if list(order) != sorted(order):
            state = self.in_order(state, tuple(order))
        return self.apply_cells(state, cells, ended)

    def apply_cells(self, state: State, cells: Mapping[Cell, Value], ended: bool = False) -> State:
        """Apply stored moves and scores to `state` in playing order, and return the new state.

        With `ended`, the game is then ended early. `state` must hold only values that come before
        these, or that these replace.
        """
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
    """The game's id on BoardGameGeek."""

    mode: Callable[[Mapping[str, Value]], str]
    """Return the name of the mode that these options give. Totals are compared within a mode."""

    paper: Paper[State] | None = None

    pin_past: Callable[[State, Mapping[str, Value]], dict[str, Value]] = lambda _, new: dict(new)
    """Add to new options whatever keeps the finished rounds of this state as they were played."""

    pins: tuple[str, ...] = ()
    """The names of the options that `pin_past` adds."""

    def without_pins(self, options: Mapping[str, Value]) -> dict[str, Value]:
        """Return the options that the players chose, without the records of past settings."""
        return {name: value for name, value in options.items() if name not in self.pins}

    def check_options(self, options: Mapping[str, Value]) -> None:
        """Refuse invalid options, whatever the number of players.

        This is for a game with only a result, whose number of seats need not suit the game.
        """
        self.start(self.players[0], options)

    def same_options(
        self, players: int, one: Mapping[str, Value], other: Mapping[str, Value]
    ) -> bool:
        """Return whether two sets of options mean the same, once defaults are filled in."""
        return self.start(players, one) == self.start(players, other)

    def check_count(self, players: int) -> None:
        """Refuse a number of players that the game does not allow."""
        if players not in self.players:
            raise Refusal("player_count", fewest=self.players[0], most=self.players[-1])


def rank(merits: Sequence[tuple[float, ...]]) -> tuple[int, ...]:
    """Return the rank of each score tuple, with 1 for the highest. Equal ones share a rank."""
    rising = sorted(merits)
    return tuple(1 + len(rising) - bisect_right(rising, merit) for merit in merits)


def in_playing_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=_playing_order)


@lru_cache(maxsize=4096)
def _playing_order(cell: Cell) -> list[tuple[int, str]]:
    """Return the sort key that puts names such as ``move/2`` and ``move/10`` in playing order.

    Numbers in the name sort by length first, and so by value.
    """
    return [(len(part) if part.isdecimal() else 0, part) for part in cell.split("/")]
