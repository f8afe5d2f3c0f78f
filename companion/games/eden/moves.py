"""Éden's moves, one for each tap. Each holds enough to be described even once taken back."""

from enum import StrEnum
from typing import NamedTuple

from companion.games import shapes
from companion.games.eden.board import EDEN, PRISON, read_roll, read_seat
from companion.games.game import Value
from companion.games.refusal import Malformed


class Do(StrEnum):
    OPEN = "open"
    """A roll that decides who starts."""

    ROLL = "roll"
    """A roll whose token has yet to be chosen."""

    MOVE = "move"
    LOSE = "lose"
    """A roll with which no token can move."""


class Move(NamedTuple):
    do: Do
    seat: int
    roll: int
    step: int | None = None
    """The step on which the moving token stood."""

    @property
    def value(self) -> Value:
        """The move as the JSON that its cell stores."""
        value = {"do": self.do.value, "seat": self.seat, "roll": self.roll}
        return value if self.step is None else value | {"from": self.step}


_FIELDS = {do: {"do", "seat", "roll"} | ({"from"} if do is Do.MOVE else set()) for do in Do}


def read_move(value: Value, players: int) -> Move:
    do = shapes.mapping(value, "move").get("do")
    if not isinstance(do, str) or do not in _FIELDS or value.keys() != _FIELDS[Do(do)]:
        raise Malformed("unknown_cell")
    seat, roll = read_seat(value["seat"], players), read_roll(value["roll"])
    step = shapes.whole_number(value["from"], "from") if "from" in value else None
    if step is not None and not PRISON <= step <= EDEN - roll:
        raise Malformed("unknown_cell")
    return Move(Do(do), seat, roll, step)
