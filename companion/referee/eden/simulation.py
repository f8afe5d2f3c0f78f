"""Éden's bots, and simulating games between them. A bot picks the step of the token to move."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from companion.games.eden.board import FACES, PRISON, is_white
from companion.games.eden.options import read_options
from companion.games.eden.race import Race, new_race
from companion.games.refusal import Malformed
from companion.referee.eden.records import Turn
from companion.referee.seats import for_each_seat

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


def simulate(
    players: int, count: int, seed: int, bots: Sequence[str] = ("random",)
) -> Iterator[Played]:
    """Yield `count` games between the named bots. A single name fills every seat."""
    if not set(bots) <= set(BOTS):
        raise Malformed("not_a_choice", field="bot", choices=", ".join(BOTS))
    seated = [BOTS[name] for name in for_each_seat(bots, players)]
    random, start = Random(seed), new_race(players, read_options({}))
    for _ in range(count):
        # The opening roll gives every seat the same chance.
        yield play_out(start._replace(turn=random.randrange(players)), seated, random)


def play_out(race: Race, bots: Sequence[Bot], random: Random) -> Played:
    """Play the race to its end, with a bot for each seat."""
    first, turns = race.turn, []
    while race.winner is None:
        steps = race.movable(roll := random.choice(FACES))
        turns.append(
            turn := Turn(roll, bots[race.turn](race, roll, steps, random) if steps else None)
        )
        race = race.play(*turn)
    return Played(first, turns, race.winner)
