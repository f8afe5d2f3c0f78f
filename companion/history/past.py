"""A game as a file holds it. Every format reads and writes these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any

from companion.games import GAMES, RULES
from companion.games.game import Cell, Line, ScoredRound, Standings, Value
from companion.games.refusal import Refusal
from companion.games.result import RESULT


@dataclass(frozen=True)
class Guest:
    """A player as a file names them."""

    name: str
    uuid: str | None = None


@dataclass(frozen=True)
class PastGame:
    game: str
    seats: tuple[Guest, ...]
    options: dict[str, Value]
    cells: dict[Cell, Value]
    """The game's own, or the one of games/result.py."""

    day: date
    moment: datetime | None = None
    """What the clock on the wall said, if that is known. A stored game's has its zone."""

    result_only: bool = False
    abandoned: bool = False
    place: str = ""
    note: str = ""
    uuid: str | None = None
    """Its lasting identity, if the format has one."""

    @property
    def names(self) -> list[str]:
        return [guest.name for guest in self.seats]

    @property
    def rules(self) -> str:
        return RESULT if self.result_only else self.game

    @cached_property
    def state(self) -> Any:
        return RULES[self.rules].replay(len(self.seats), self.options, self.cells)

    @cached_property
    def standings(self) -> Standings:
        return RULES[self.rules].standings(self.state)

    @property
    def scored_rounds(self) -> Sequence[ScoredRound]:
        return RULES[self.rules].scored_rounds(self.state)

    @property
    def lines(self) -> Sequence[Line]:
        paper = GAMES[self.game].paper
        return paper.lines(self.state) if paper and not self.result_only else ()


@dataclass
class Remarks:
    """What a reader passed over without refusing the file."""

    other_games: int = 0
    warnings: list[Refusal] = field(default_factory=list)


class Located(Refusal):
    """A refusal and its place in a file. The code words the place, and `cause` follows it.

    `names` are those of the game there, for a cause that is about a seat.
    """

    def __init__(self, code: str, cause: Refusal, names: Sequence[str] = (), **place: Any) -> None:
        super().__init__(code, **place)
        self.cause, self.names = cause, names
