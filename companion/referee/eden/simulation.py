"""Éden's bots, and simulating games between them. A bot picks the step of the token to move."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from companion.games.eden.board import FACES, PRISON, is_white
from companion.games.eden.options import read_options
from companion.games.eden.race import Race, new_race
from companion.referee.eden.records import Turn

Bot = Callable[[Race, int, list[int], Random], int]


def random_bot(_race: Race, _roll: int, steps: list[int], random: Random) -> int:
    return random.choice(steps)


def steady_bot(race: Race, roll: int, steps: list[int], _random: Random) -> int:
    """Pick a token that captures, else reaches safety, else leaves prison, else is foremost."""

    def merit(step: int) -> tuple[bool, bool, bool, int]:
        captures = race.seat_at(step + roll) not in (None, race.turn)
        return captures, is_white(step) and not is_white(step + roll), step == PRISON, step

    return max(steps, key=merit)


BOTS: dict[str, Bot] = {"random": random_bot, "steady": steady_bot}


class Played(NamedTuple):
    first: int
    turns: list[Turn]
    winner: int


def simulate(players: int, count: int, seed: int, bot: str = "random") -> Iterator[Played]:
    """Yield `count` games with the named bot in every seat."""
    random, start = Random(seed), new_race(players, read_options({}))
    for _ in range(count):
        # The opening roll gives every seat the same chance.
        yield play_out(start._replace(turn=random.randrange(players)), BOTS[bot], random)


def play_out(race: Race, bot: Bot, random: Random) -> Played:
    """Play the race to its end with this bot in every seat."""
    first, turns = race.turn, []
    while race.winner is None:
        steps = race.movable(roll := random.choice(FACES))
        turns.append(turn := Turn(roll, bot(race, roll, steps, random) if steps else None))
        race = race.play(*turn)
    return Played(first, turns, race.winner)
