"""Where things are on the drawn board. Eden is at the origin, and arm 0 points down."""

from typing import NamedTuple

from companion.games.eden.board import ARM_TO_ARM, EDEN, PRISON, WHITE_SQUARES, is_white
from companion.games.eden.moves import Move
from companion.games.eden.race import Race

SQUARE = 24
_ARM_LENGTH = ARM_TO_ARM // 2
_OUTER_END = _ARM_LENGTH + 1
_PRISON_SPOTS = ((-15, 6), (15, 6), (-15, 35), (15, 35))
"""Where each of the four tokens waits in prison, as an offset from the middle of its corner."""


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:g} {self.y:g}"

    def shifted(self, x: float, y: float) -> "Point":
        return Point(self.x + x, self.y + y)


class Token(NamedTuple):
    seat: int
    step: int
    at: Point
    size: float


def corner(arm: int) -> Point:
    """Return the centre of the board's corner where the tokens of the player on `arm` start."""
    return _rotated(arm, 4.5, 4.5)


def square(arm: int, step: int) -> Point:
    """Return the middle of the square at any `step` but PRISON, for the player on `arm`."""
    if step == EDEN:
        return _rotated(arm, 0, 1.1)
    if not is_white(step):
        return _rotated(arm, 0, _OUTER_END - (step - WHITE_SQUARES - 1))
    arms_on, along = divmod(step - 1, ARM_TO_ARM)
    if along < _ARM_LENGTH:
        return _rotated(arm + arms_on, 1, _OUTER_END - along)
    return _rotated(arm + arms_on + 1, -1, along - _ARM_LENGTH + 2)


def tokens(race: Race) -> list[Token]:
    """Return every token's place and size on the board.

    The order never changes, so that a page can slide each token to its new place.
    """
    return [
        _token(race, seat, index)
        for seat, steps in enumerate(race.tokens)
        for index in range(len(steps))
    ]


def trail(race: Race, move: Move) -> list[Point]:
    """Return the points that a token passes in this move, starting where it stands in `race`."""
    arm, start = race.arms[move.seat], move.step or PRISON
    ahead = [square(arm, step) for step in range(start + 1, start + move.roll + 1)]
    if start == PRISON:
        return [_token(race, move.seat, race.tokens[move.seat].index(PRISON)).at, *ahead]
    return [square(arm, start), *ahead]


def _token(race: Race, seat: int, index: int) -> Token:
    """Return one token's place and size. Tokens that share a square are smaller and spread out."""
    arm, steps = race.arms[seat], race.tokens[seat]
    step = steps[index]
    if step == PRISON:
        return Token(seat, step, corner(arm).shifted(*_PRISON_SPOTS[index]), 1.1)
    along = steps[:index].count(step) - (steps.count(step) - 1) / 2
    if step == EDEN:
        return Token(seat, step, _rotated(arm, along * 0.48, 1.17), 0.55)
    size = 1 if steps.count(step) == 1 else 0.8
    return Token(seat, step, square(arm, step).shifted(along * 8, along * 8), size)


def _rotated(arm: int, x: float, y: float) -> Point:
    """Convert a position on arm 0, in squares, to the matching point on `arm`, in SVG units."""
    for _ in range(arm % 4):
        x, y = y, -x
    return Point(x * SQUARE, y * SQUARE)
