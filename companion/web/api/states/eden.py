"""The state of a game of Éden in the API."""

from collections.abc import Sequence
from typing import Any, Literal

from companion.games.eden.options import Colour
from companion.games.eden.play import Play
from companion.web.api.states.table import CommonState


class EdenState(CommonState):
    game: Literal["eden"]
    colours: list[Colour]
    pot: int
    first: int | None
    turn: int | None
    roll: int | None
    movable: list[int]
    tokens: list[list[int]]
    moves: int

    @classmethod
    def own_fields(cls, play: Play, _names: Sequence[str]) -> dict[str, Any]:
        rolled = None if play.finished else play.rolled
        return {
            "colours": play.options.colours[: play.players],
            "pot": play.pot,
            "first": play.opening.first,
            "turn": None if play.finished else play.turn,
            "roll": rolled,
            "movable": play.race.movable(rolled) if rolled else [],
            "tokens": [sorted(steps) for steps in play.race.tokens],
            "moves": play.moves,
        }
