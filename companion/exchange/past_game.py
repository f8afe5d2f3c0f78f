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
    """The game's own, or the one of games/result.py."""

    day: date
    moment: datetime | None = None
    """What the clock on the wall said, if that is known. A stored game's has its zone."""

    result_only: bool = False
    order: Sequence[int] = ()
    """The seats in playing order, unless they played by number."""

    guests: Sequence[int] = ()
    ended: bool = False
    """Early, to be counted on what was scored."""

    abandoned: bool = False
    ignored: bool = False
    """Kept, but left out of the statistics."""

    deleted: bool = False
    place: str = ""
    note: str = ""
    uuid: str | None = None
    """Its lasting identity, if the format has one."""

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
    """Its `state` saves a replay, if that is at hand."""
    game = PastGame(
        game=table.game,
        seats=tuple(Person(seat.player.name, seat.player.uuid) for seat in table.seats),
        options=table.options,
        cells=game_cells(table.cells),
        day=table.played_on,
        # Without a zone of its own, the server's may have changed since. The day stays.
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
    )
    if state is not None:
        vars(game)["state"] = state
    return game
