"""The leaderboard of a period: the statistics at its end, minus those from before its start."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.games.game import rank
from companion.stats.careers import Career
from companion.stats.statistics import Statistics
from companion.store.groups.players import Listed

_ENOUGH_GAMES = 5
_NO_CAREER = Career()


@dataclass(slots=True)
class Figures:
    """One player's figures for a period. The rating is the one at the period's end."""

    player_id: str
    games: int
    wins: int
    rating: int
    _after: Career
    _before: Career

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    def scored(self, mode: str) -> tuple[int, float]:
        """Return the number of games of this mode in the period, and the points scored in them."""
        now, then = (career.totals.get(mode, (0, 0)) for career in (self._after, self._before))
        return now[0] - then[0], now[1] - then[1]

    def average(self, mode: str) -> float | None:
        games, points = self.scored(mode)
        return points / games if games else None

    def rate_of(self, verdict: str) -> float | None:
        """Return the share of the player's rounds in the period that turned out this way.

        Return None if they played no rounds.
        """
        rounds = self._after.verdicts_from(1) - self._before.verdicts_from(1)
        return rounds[verdict] / rounds.total() if rounds else None


class Standing(NamedTuple):
    rank: int
    figures: Figures
    has_few_games: bool


class Leaderboard:
    """The players' figures for the period between the statistics `before` and `after`.

    `verdict` names the verdict whose rate is shown, in a game that has verdicts.
    """

    def __init__(
        self, after: Statistics, before: Statistics, people: Mapping[str, Listed], verdict: str = ""
    ) -> None:
        self._modes = {mode for career in after.careers.values() for mode in career.totals}
        self.verdict, self._everybody = verdict, []
        for player_id in people:
            now, then = (each.careers.get(player_id, _NO_CAREER) for each in (after, before))
            if now.games > then.games:
                games, wins = now.games - then.games, now.wins - then.wins
                self._everybody.append(Figures(player_id, games, wins, now.rating, now, then))
        self.players = [each for each in self._everybody if not people[each.player_id].hidden]

    @cached_property
    def mode(self) -> str:
        """The most played mode. Averages count it alone, since totals differ from mode to mode."""
        played = {m: sum(each.scored(m)[0] for each in self.players) for m in sorted(self._modes)}
        return next((mode for mode, _ in Counter(played).most_common(1)), "")

    @cached_property
    def enough_games(self) -> int:
        """The games a player needs for their rates to rank with the others'.

        It is just over half the most that any player has, and at most _ENOUGH_GAMES.
        """
        return min(_ENOUGH_GAMES, max((each.games for each in self.players), default=0) // 2 + 1)

    @property
    def columns(self) -> dict[str, Callable[[Figures], float | None]]:
        return {
            "games": lambda each: each.games,
            "wins": lambda each: each.wins,
            "win_rate": lambda each: each.win_rate,
            "average": lambda each: each.average(self.mode),
            **({self.verdict: lambda each: each.rate_of(self.verdict)} if self.verdict else {}),
            "rating": lambda each: each.rating,
        }

    def by(self, column: str = "wins") -> list[Standing]:
        """Return the players ranked by a column.

        Ties share a rank and are listed by rating, and then by name. In a column that is a rate or
        an average, players with few games come last.
        """
        figure, is_a_rate = self.columns[column], column not in ("games", "wins", "rating")
        few = [each.games < self.enough_games for each in self.players]
        merits = [
            (value is not None, not (is_a_rate and has_few), value or 0)
            for value, has_few in zip(map(figure, self.players), few, strict=True)
        ]
        standings = map(Standing, rank(merits), self.players, few)
        return sorted(standings, key=lambda standing: (standing.rank, -standing.figures.rating))

    @property
    def champions(self) -> list[Figures]:
        """The players with the most wins, including any who have since left the group."""
        most = max((each.wins for each in self._everybody), default=0)
        return [each for each in self._everybody if each.wins == most > 0]
