"""What the state has in every game."""

import datetime
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class CommonState(Answer):
    game: str
    version: int
    """Starts at 0 and grows by one with every entry."""

    players: list[str]
    order: list[int]
    """The seats in playing order."""

    guests: list[int]
    """The seats that are never ranked."""

    options: dict[str, Any]
    totals: tuple[int | float | None, ...]
    finished: bool
    winners: tuple[int, ...]
    ended: bool
    """Whether it was cut short, and counted on what was scored."""

    abandoned: bool
    ignored: bool
    """Whether it is left out of the statistics."""

    rematch: str | None
    """The next table's id."""

    date: datetime.date
    time: str
    """When it began, as 20:15. Both are in the table's own time zone."""

    minutes: int | None
    """How long it took, once it is finished and if that is known."""

    evening: str | None
    """The id of the evening that drew it."""

    place: str
    note: str
    result_only: bool

    @classmethod
    def own_fields(cls, state: Any, names: Sequence[str], /) -> dict[str, Any]:
        """Those that a subclass adds, from its game's state."""
        raise NotImplementedError


class ResultState(CommonState):
    """An imported game of which only the result is known."""

    result_only: Literal[True]
    rounds: tuple[()]

    @classmethod
    def own_fields(cls, _outcome: object, _names: Sequence[str]) -> dict[str, Any]:
        return {"rounds": ()}
