"""Many games by bots, one at a time."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.games.eden.board import FACES
from companion.games.eden.options import read_options
from companion.games.eden.race import Race, line_up
from companion.referee.eden.bots import BOTS, Bot
from companion.referee.eden.records import Turn


class Played(NamedTuple):
    first: int
    turns: list[Turn]
    winner: int


def simulate(players: int, count: int, seed: int, bot: str = "random") -> Iterator[Played]:
    random, start = Random(seed), line_up(players, read_options({}))
    for _ in range(count):
        # The opening roll gives every seat the same chance.
        yield play_out(start._replace(turn=random.randrange(players)), BOTS[bot], random)


def play_out(race: Race, bot: Bot, random: Random) -> Played:
    first, turns = race.turn, []
    while race.winner is None:
        steps = race.movable(roll := random.choice(FACES))
        turns.append(turn := Turn(roll, bot(race, roll, steps, random) if steps else None))
        race = race.play(*turn)
    return Played(first, turns, race.winner)
