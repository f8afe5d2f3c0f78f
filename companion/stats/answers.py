"""The answers to a player's questions about their form, their rivals and their mistakes.

Each answer is None if there are too few games, and says whether chance could explain it.
"""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from companion.stats.careers import LATEST_GAMES, Career

FEWEST_GAMES = 10
FEWEST_GAMES_TOGETHER = 5
FEWEST_ROUNDS = 15
_STRETCHES = (LATEST_GAMES, 15)
"""The numbers of latest games to try, so as to notice both a slow change and a recent one."""

_FALSE_ALARMS = 0.03
"""How often each answer may call a difference real when there is none."""


class Form(NamedTuple):
    """A player's latest games, beside all their earlier ones."""

    mode: str | None
    """The mode whose totals are compared, or None if the means are shares of games won."""

    latest_games: int
    latest_mean: float
    earlier_games: int
    earlier_mean: float
    is_clear: bool


class Rivalry(NamedTuple):
    """How often a player finished ahead of, level with and behind one opponent."""

    rival_id: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


class Rivals(NamedTuple):
    closest: Rivalry
    hardest: Rivalry | None
    """The opponent with the surest lead over the player, if anybody leads them."""

    is_clear: bool


class Slip(NamedTuple):
    """One way for a round to go wrong, in the player's rounds and in everybody else's."""

    verdict: str
    rate: float
    others_rate: float
    cost: float
    """The points that it costs the player in a game, compared with rounds that go right."""

    stands_out: bool


def form(career: Career, by_totals: bool) -> Form | None:
    """Compare the latest games with the earlier ones: by totals if possible, or else by wins.

    Totals are compared in the mode that the player has lately played most.
    """
    modes = Counter(mode for mode, total, _won in career.latest if total is not None)
    for mode, _ in modes.most_common(1) if by_totals else ():
        games, points, _best = career.scores[mode]
        if games >= FEWEST_GAMES:
            totals = [t for each, t, _won in career.latest if each == mode and t is not None]
            return _compare(mode, totals, games, points, career.squares[mode])
    if career.games < FEWEST_GAMES:
        return None
    wins = [won for _mode, _total, won in career.latest]
    return _compare(None, wins, career.games, career.wins, career.wins)


def rivals(career: Career, hidden: Container[str]) -> Rivals | None:
    """Return the opponent with whom the player is most level, and the one who beats them most."""
    everybody = (Rivalry(id, *counts) for id, counts in career.rivals.items() if id not in hidden)
    if not (regulars := [each for each in everybody if each.games >= FEWEST_GAMES_TOGETHER]):
        return None

    def lead(each: Rivalry) -> float:
        return (each.behind - each.ahead) / sqrt(each.behind + each.ahead or 1)

    # Adding one favours a long rivalry over a short one that happens to be level.
    closest = min(regulars, key=lambda each: (abs(each.ahead - each.behind) + 1) / each.games)
    hardest = max(regulars, key=lead)
    is_clear = _beyond_chance(lead(hardest), comparisons=len(regulars))
    return Rivals(closest, hardest if lead(hardest) > 0 else None, is_clear)


def slips(career: Career, everybody: Iterable[Career], right: str) -> list[Slip] | None:
    """Compare how often each verdict but the `right` one befalls the player and the others."""
    rounds, points = Counter[str](), Counter[str]()
    for each in everybody:
        for verdict, (count, scored) in each.points_by_verdict.items():
            rounds[verdict] += count
            points[verdict] += scored
    own = career.verdicts_from(1)
    others, wrong = rounds - own, sorted(rounds.keys() - {right})
    if min(own.total(), others.total()) < FEWEST_ROUNDS or not rounds[right]:
        return None
    games = max(sum(counts.values()) for counts in career.verdicts)
    found = []
    for verdict in wrong:
        rate, others_rate = own[verdict] / own.total(), others[verdict] / others.total()
        usual = rounds[verdict] / rounds.total()
        gap = _in_errors(rate - others_rate, usual * (1 - usual), own.total(), others.total())
        loss = max(0, points[right] / rounds[right] - points[verdict] / rounds[verdict])
        stands_out = _beyond_chance(gap, comparisons=len(wrong))
        found.append(Slip(verdict, rate, others_rate, loss * own[verdict] / games, stands_out))
    return sorted(found, key=lambda slip: (not slip.stands_out, -slip.cost))


def _compare(
    mode: str | None, values: Sequence[float], games: int, sum_of_all: float, squares: float
) -> Form:
    """Compare a stretch of the latest values, at most half of all, with the rest.

    Return the longest stretch that differs by more than chance, or else the longest.
    """
    variance = max(0, squares - sum_of_all**2 / games) / (games - 1)
    lengths = dict.fromkeys(min(stretch, games // 2, len(values)) for stretch in _STRETCHES)
    forms = []
    for length in lengths:
        latest, earlier = values[-length:], games - length
        now, before = fmean(latest), (sum_of_all - sum(latest)) / earlier
        gap = _in_errors(abs(now - before), variance, length, earlier)
        is_clear = _beyond_chance(gap, comparisons=2 * len(lengths))  # It may be better or worse.
        forms.append(Form(mode, length, now, earlier, before, is_clear))
    return max(forms, key=lambda each: each.is_clear)


def _in_errors(gap: float, variance: float, one_count: int, other_count: int) -> float:
    """Return the gap between the means of two samples, as a number of standard errors."""
    return gap / sqrt(variance * (1 / one_count + 1 / other_count)) if variance > 1e-9 else 0


def _beyond_chance(standard_errors: float, comparisons: int) -> bool:
    """Return whether a gap is too wide for chance, even as the widest of so many comparisons."""
    return standard_errors > NormalDist().inv_cdf(1 - _FALSE_ALARMS / comparisons)
