"""The board. A token's place is counted in steps from its own prison."""

from companion.games import shapes
from companion.games.refusal import Refusal

PRISON = 0
WHITE_SQUARES = 48
"""The number of squares that everybody shares, as steps 1 to 48. The private path follows them."""

EDEN = 55
ARM_TO_ARM = 12
ARMS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}
"""The arm of the cross on which each seat starts, by the number of players."""

FACES = range(1, 7)
OPENS_PRISON = 6


def arms_for(players: int) -> tuple[int, ...]:
    if players not in ARMS:
        raise Refusal("player_count", fewest=min(ARMS), most=max(ARMS))
    return ARMS[players]


def is_white(step: int) -> bool:
    """Return whether the step is one of the white squares, which all players share."""
    return PRISON < step <= WHITE_SQUARES


def convert_step(arm: int, other_arm: int, step: int) -> int:
    """Convert a shared square's number from one player's count along the track to another's.

    Each player counts from their own arm of the board. `step` is counted from `other_arm`, and the
    result from `arm`.
    """
    return (ARM_TO_ARM * (other_arm - arm) + step - 1) % WHITE_SQUARES + 1


def read_roll(value: object) -> int:
    if (roll := shapes.whole_number(value, "roll")) not in FACES:
        raise Refusal("eden_roll_range")
    return roll


def read_seat(value: object, players: int, field: str = "seat") -> int:
    if (seat := shapes.whole_number(value, field)) not in range(players):
        raise Refusal("no_such_seat", number=seat, last=players - 1)
    return seat
