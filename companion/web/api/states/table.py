"""The fields that a table's state has in every game."""

import datetime
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class CommonState(Answer):
    game: str
    version: int
    """The table's version, which starts at 0 and grows by one with every entry."""

    players: list[str]
    order: list[int]
    """The seats in playing order."""

    guests: list[int]
    """The seats of the guests, who are never ranked."""

    options: dict[str, Any]
    totals: tuple[int | float | None, ...]
    finished: bool
    winners: tuple[int, ...]
    ended: bool
    """Whether the game was ended early, and counts with the scores that it had then."""

    abandoned: bool
    ignored: bool
    """Whether the game is left out of the statistics."""

    rematch: str | None
    """The id of the table of the next game, if one was started."""

    date: datetime.date
    time: str
    """When the game began, such as 20:15. The date and time are in the table's time zone."""

    minutes: int | None
    """How long the game took. Null until it is finished, or if that is not known."""

    evening: str | None
    """The id of the evening that this table belongs to, if any."""

    place: str
    note: str
    result_only: bool

    @classmethod
    def own_fields(cls, state: Any, names: Sequence[str], /) -> dict[str, Any]:
        """Return the values of the fields that this subclass adds, from its game's state."""
        raise NotImplementedError


class ResultState(CommonState):
    """An imported game of which only the result is known."""

    result_only: Literal[True]
    rounds: tuple[()]

    @classmethod
    def own_fields(cls, _outcome: object, _names: Sequence[str]) -> dict[str, Any]:
        return {"rounds": ()}
