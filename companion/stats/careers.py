"""What one player's results in one game add up to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.stats import ratings
from companion.store.ledger.history.results import Finished, Placing

_LONGEST_TRAIL = 60
LATEST_GAMES = 60
WINS = "wins"
"""The key under which wins are summed, beside the totals of each mode."""


class Scores(NamedTuple):
    games: int
    sum: float
    best: float

    @property
    def average(self) -> float:
        return self.sum / self.games


@dataclass
class Career:
    """One player's running totals in one game. Every field is plain JSON, to store in a summary."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    skill: tuple[float, float] = ratings.NEWCOMER
    last_day: str = ""

    group_rating: int = ratings.rating(ratings.NEWCOMER)
    """The mean rating of the group's players, just after this player's latest game."""

    trail: list[tuple[int, str, int, int]] = field(default_factory=list)
    """The number of games, the day, the rating and the group's after every `stride` games.

    It is thinned out as it grows.
    """

    stride: int = 1
    totals: dict[str, tuple[int, float, float]] = field(default_factory=dict)
    """The fields of Scores, by mode."""

    sums: dict[str, dict[str, tuple[int, float, float]]] = field(default_factory=dict)
    """The count, sum and sum of squares of the totals, by table size and then by mode or WINS."""

    latest: list[tuple[int, str, float | None, bool]] = field(default_factory=list)
    """The table size, mode, total and whether it was won, for the latest games in order."""

    points_by_verdict: dict[str, dict[str, tuple[int, int]]] = field(default_factory=dict)
    """The number of rounds and the points that they scored, by table size and then by verdict."""

    verdicts: list[dict[str, int]] = field(default_factory=list)
    """How often the player got each verdict, for each round number."""

    rivals: dict[str, list[int]] = field(default_factory=dict)
    """How often this player finished ahead of, level with and behind each other one."""

    @property
    def rating(self) -> int:
        return ratings.rating(self.skill)

    @property
    def ratings(self) -> list[tuple[int, str, int, int]]:
        """The rating history, including the latest game."""
        return [*self.trail, self._trail_point] if self.games % self.stride else self.trail

    @property
    def _trail_point(self) -> tuple[int, str, int, int]:
        return self.games, self.last_day, self.rating, self.group_rating

    @property
    def scores(self) -> dict[str, Scores]:
        return {mode: Scores(*fields) for mode, fields in sorted(self.totals.items())}

    @property
    def rivals_by_games(self) -> list[tuple[str, list[int]]]:
        return sorted(self.rivals.items(), key=lambda rival: -sum(rival[1]))

    def verdicts_from(self, round: int) -> Counter[str]:
        """Count the player's rounds by how they turned out, from round number `round` on."""
        return sum(map(Counter, self.verdicts[round - 1 :]), Counter())

    def verdicts_by_round(self, rounds: int) -> list[Counter[str]]:
        """Count the player's rounds by how they turned out, for each round number.

        Round `rounds` and all later ones are counted together.
        """
        return [*map(Counter, self.verdicts[: rounds - 1]), self.verdicts_from(rounds)]

    def add_game(self, placing: Placing, game: Finished, group_rating: int) -> None:
        """Count one more game. The player's skill must already be the one after it."""
        self.games += 1
        self.wins += placing.won
        self.last_day, self.group_rating = str(game.played_on), group_rating
        if not placing.won:
            self.streak = 0
        elif not game.cut_short:
            self.streak += 1
        self._add_to_form(placing, game)
        if self.games % self.stride == 0:
            self.trail.append(self._trail_point)
        if len(self.trail) == _LONGEST_TRAIL:
            self.trail, self.stride = self.trail[1::2], self.stride * 2

    def add_scores(self, placing: Placing, game: Finished) -> None:
        """Add a game to the player's point totals and counts of round outcomes."""
        if (total := placing.total) is not None:
            games, so_far, best = self.totals.get(game.mode, (0, 0, total))
            self.totals[game.mode] = games + 1, so_far + total, max(best, total)
        self.verdicts += [{} for _ in placing.rounds[len(self.verdicts) :]]
        for counts, (points, verdict) in zip(self.verdicts, placing.rounds, strict=False):
            if verdict:
                counts[verdict] = counts.get(verdict, 0) + 1
                by_verdict = self.points_by_verdict.setdefault(str(len(game.placings)), {})
                rounds, scored = by_verdict.get(verdict, (0, 0))
                by_verdict[verdict] = rounds + 1, scored + points

    def add_head_to_head(self, placing: Placing, rival: Placing) -> None:
        """Count one game as finished ahead of, level with or behind this rival."""
        outcome = 1 + (placing.rank > rival.rank) - (placing.rank < rival.rank)
        self.rivals.setdefault(rival.player_id, [0, 0, 0])[outcome] += 1

    def _add_to_form(self, placing: Placing, game: Finished) -> None:
        """Remember what it takes to compare the latest games with the earlier ones."""
        size, total = len(game.placings), None if game.cut_short else placing.total
        self.latest = [*self.latest, (size, game.mode, total, placing.won)][-LATEST_GAMES:]
        sums = self.sums.setdefault(str(size), {})
        for key, value in ((WINS, placing.won), (game.mode, total)):
            if value is not None:
                count, so_far, squares = sums.get(key, (0, 0, 0))
                sums[key] = count + 1, so_far + value, squares + value * value
