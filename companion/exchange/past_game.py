"""A game as a file holds it. Every format reads and writes these."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

from companion.games import GAMES, RULES
from companion.games.game import Cell, Line, ScoredRound, Standings, Value
from companion.games.result import RESULT
from companion.store.cells import ABANDONED, ENDED, game_cells
from companion.store.db.models import Status, Table


@dataclass(frozen=True)
class Person:
    """A player as a file names them."""

    name: str
    uuid: str | None = None


@dataclass(frozen=True)
class PastGame:
    game: str
    seats: tuple[Person, ...]
    options: dict[str, Value]
    cells: dict[Cell, Value]
    """The game's own cells, or for a result-only game the one cell of games/result.py."""

    day: date
    moment: datetime | None = None
    """The local date and time of the game, if known. For a stored game it has the time zone."""

    result_only: bool = False
    order: Sequence[int] = ()
    """The seats in playing order. It may be empty if they played by number."""

    guests: Sequence[int] = ()
    ended: bool = False
    """Whether the game ended early, and is counted on what was scored."""

    abandoned: bool = False
    ignored: bool = False
    """Whether the game is kept but left out of the statistics."""

    deleted: bool = False
    place: str = ""
    note: str = ""
    uuid: str | None = None
    """The game's permanent id, if the format has one."""

    at_evening: tuple[str, int | None, int | None] | None = None
    """The name of a stored game's evening, its sitting and its table number."""

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.seats]

    @property
    def playing_order(self) -> list[int]:
        return list(self.order or range(len(self.seats)))

    @property
    def status(self) -> Status:
        if self.deleted or self.abandoned:
            return Status.DELETED if self.deleted else Status.ABANDONED
        return Status.FINISHED if self.standings.finished else Status.OPEN

    @property
    def rules(self) -> str:
        """The key in RULES of the rules that score this game. A bare result has its own rules."""
        return RESULT if self.result_only else self.game

    @cached_property
    def state(self) -> Any:
        return RULES[self.rules].replay(
            len(self.seats), self.options, self.cells, self.order, self.ended
        )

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


def as_past_game(table: Table, state: Any = None) -> PastGame:
    """Convert a stored table to a PastGame. Passing its game `state` saves a replay."""
    game = PastGame(
        game=table.game,
        seats=tuple(Person(seat.player.name, seat.player.uuid) for seat in table.seats),
        options=table.options,
        cells=game_cells(table.cells),
        day=table.played_on,
        # A table without a time zone uses the server's, which may have changed. Keep its date.
        moment=datetime.combine(table.played_on, table.local(table.played_at).timetz()),
        result_only=table.result_only,
        order=table.order,
        guests=table.guests,
        ended=ENDED in table.cells,
        abandoned=ABANDONED in table.cells,
        ignored=table.ignored,
        place=table.place,
        note=table.note,
        uuid=table.uuid,
        at_evening=(table.evening.name, table.sitting, table.table_number)
        if table.evening
        else None,
    )
    if state is not None:
        vars(game)["state"] = state
    return game
