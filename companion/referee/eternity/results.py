"""What a simulation counts, and the figures that follow from the counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import NamedTuple, Self

from companion.games.eternity.tally import Tally
from companion.games.game import Record
from companion.referee.eternity.playing import PlayedGame


class Outcome(NamedTuple):
    """How one seat did in one round or game. In a game, harmony and trees are means per round."""

    points: int
    harmony: float
    trees: float
    win: float = 0
    """The seat's share of a game's win."""

    @classmethod
    def of_round(cls, tally: Tally, bonus: int) -> Self:
        return cls(tally.score(bonus), tally.harmony, tally.trees)

    @classmethod
    def of_game(cls, game: PlayedGame, seat: int) -> Self:
        tallies = [round.tallies[seat] for round in game.rounds]
        return cls(
            game.totals[seat],
            harmony=fmean(tally.harmony for tally in tallies),
            trees=fmean(tally.trees for tally in tallies),
            win=(seat in game.winners) / len(game.winners),
        )


class Estimate(NamedTuple):
    mean: float
    error: float | None
    """The standard error of the mean, or None if there was only one value."""


@dataclass
class Results:
    """The results of some rounds or games. They take no more memory as more are added."""

    seats: list[Counter[Outcome]]
    """For each seat, how often it had each outcome."""

    comebacks: Counter[bool] = field(default_factory=Counter)
    """How many games were won from behind in the last round, and how many were not."""

    records: Iterable[Record] = ()
    """The rounds' records. `add` leaves them out."""

    @classmethod
    def empty(cls, players: int) -> Self:
        return cls([Counter() for _ in range(players)])

    @property
    def count(self) -> int:
        return self.seats[0].total()

    def add(self, other: Self) -> None:
        for ours, theirs in zip(self.seats, other.seats, strict=True):
            ours.update(theirs)
        self.comebacks.update(other.comebacks)

    def figure(self, name: str, seats: Iterable[int]) -> Estimate:
        """Return the mean of the named field of Outcome, over these seats."""
        return estimate(
            [
                (getattr(outcome, name), times)
                for seat in seats
                for outcome, times in self.seats[seat].items()
            ]
        )


def is_comeback(game: PlayedGame) -> bool:
    """Return whether the game went to somebody who was behind before its last round."""
    before = [total - last for total, last in zip(game.totals, game.points[-1], strict=True)]
    return all(before[seat] < max(before) for seat in game.winners)


def estimate(counted: Sequence[tuple[float, int]]) -> Estimate:
    """Return the mean and its standard error, given each value with how often it occurred."""
    values, times = zip(*counted, strict=True)
    mean, count = fmean(values, times), sum(times)
    variance = fmean([(value - mean) ** 2 for value in values], times)
    return Estimate(mean, sqrt(variance / (count - 1)) if count > 1 else None)
