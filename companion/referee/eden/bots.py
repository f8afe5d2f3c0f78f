"""Bots. Each picks one of the steps from which a token may move."""

from collections.abc import Callable
from random import Random

from companion.games.eden.board import PRISON, is_white
from companion.games.eden.race import Race

Bot = Callable[[Race, int, list[int], Random], int]


def random_bot(_race: Race, _roll: int, steps: list[int], random: Random) -> int:
    return random.choice(steps)


def steady_bot(race: Race, roll: int, steps: list[int], _random: Random) -> int:
    """Captures, else reaches safety, else leaves prison, else runs its foremost token."""

    def merit(step: int) -> tuple[bool, bool, bool, int]:
        captures = race.met_at(step + roll) not in (None, race.turn)
        return captures, is_white(step) and not is_white(step + roll), step == PRISON, step

    return max(steps, key=merit)


BOTS: dict[str, Bot] = {"random": random_bot, "steady": steady_bot}
