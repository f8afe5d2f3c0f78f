"""The answers to a player's questions about their form, their rivals and their mistakes.

Each answer is None if there are too few games, and says whether chance could explain it.
"""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from companion.stats.careers import LATEST_GAMES, WINS, Career

FEWEST_GAMES = 10
FEWEST_GAMES_TOGETHER = 5
FEWEST_ROUNDS = 15
_STRETCHES = (LATEST_GAMES, 15)
"""The numbers of latest games to try, so as to notice both a slow change and a recent one."""

_FALSE_ALARMS = 0.03
"""How often each answer may call a difference real when there is none."""


class Form(NamedTuple):
    """A player's latest games, beside all their earlier ones at tables of the same size."""

    table_size: int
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
    """The opponent with the surest lead over the player, if anybody leads. They may be hidden."""

    is_clear: bool


class Slip(NamedTuple):
    """One way for a round to go wrong, in the player's rounds and in everybody else's."""

    verdict: str
    rate: float
    others_rate: float
    """The others' rate, had they played as often at each size of table as the player did."""

    cost: float
    """The points that it costs the player in a game, compared with rounds that go right."""

    stands_out: bool


class _Rounds(NamedTuple):
    """The rounds that were played at tables of one size, by verdict."""

    own: Counter[str]
    group: Counter[str]
    """The whole group's rounds, including the player's own."""

    points: Counter[str]
    """What the group's rounds scored in all."""

    @property
    def others(self) -> Counter[str]:
        return self.group - self.own

    def mean_points(self, verdict: str) -> float:
        return self.points[verdict] / (self.group[verdict] or 1)


def form(career: Career, by_totals: Container[str]) -> Form | None:
    """Compare the latest games with the earlier ones, in the kind of game lately played most.

    It compares totals in the modes `by_totals`, and otherwise wins. Both depend on the number
    of players, so it keeps to one size of table.
    """
    kinds = Counter((size, mode) for size, mode, _total, _won in career.latest)
    for (size, mode), _ in kinds.most_common():
        sums, games = career.sums[str(size)], [game for game in career.latest if game[0] == size]
        totals = [total for _, each, total, _won in games if each == mode and total is not None]
        if mode in by_totals and totals and sums[mode][0] >= FEWEST_GAMES:
            return _compare(size, mode, totals, *sums[mode])
        if sums[WINS][0] >= FEWEST_GAMES:
            return _compare(size, None, [won for *_, won in games], *sums[WINS])
    return None


def rivals(career: Career, hidden: Container[str]) -> Rivals | None:
    """Return the opponent with whom the player is most level, and the one who beats them most."""
    everybody = (Rivalry(id, *counts) for id, counts in career.rivals.items())
    regulars = [each for each in everybody if each.games >= FEWEST_GAMES_TOGETHER]
    if not (shown := [each for each in regulars if each.rival_id not in hidden]):
        return None

    def lead(each: Rivalry) -> float:
        return (each.behind - each.ahead) / sqrt(each.behind + each.ahead or 1)

    # Adding one favours a long rivalry over a short one that happens to be level.
    closest = min(shown, key=lambda each: (abs(each.ahead - each.behind) + 1) / each.games)
    hardest = max(regulars, key=lead)
    is_clear = _beyond_chance(lead(hardest), comparisons=len(regulars))
    return Rivals(closest, hardest if lead(hardest) > 0 else None, is_clear)


def slips(career: Career, everybody: Collection[Career], right: str) -> list[Slip] | None:
    """Compare how often each verdict but the `right` one befalls the player and the others.

    The rates depend on the number of players, so rounds are compared within each size of table.
    """
    at_each_size = (_rounds_at(size, career, everybody) for size in career.points_by_verdict)
    compared = [r for r in at_each_size if r.others.total() >= FEWEST_ROUNDS and r.group[right]]
    if (played := sum(rounds.own.total() for rounds in compared)) < FEWEST_ROUNDS:
        return None
    games = max(sum(counts.values()) for counts in career.verdicts)
    rounds_a_game = career.verdicts_from(1).total() / games
    wrong = sorted({verdict for rounds in compared for verdict in rounds.group} - {right})
    found = []
    for verdict in wrong:
        count = expected = variance = lost = 0.0
        for rounds in compared:
            own, others = rounds.own.total(), rounds.others.total()
            usual = rounds.group[verdict] / (own + others)
            count += rounds.own[verdict]
            expected += own * rounds.others[verdict] / others
            variance += usual * (1 - usual) * (own + own**2 / others)
            loss = rounds.mean_points(right) - rounds.mean_points(verdict)
            lost += rounds.own[verdict] * max(0, loss)
        stands_out = _beyond_chance(_in_errors(count - expected, variance), len(wrong))
        cost = lost / played * rounds_a_game
        found.append(Slip(verdict, count / played, expected / played, cost, stands_out))
    return sorted(found, key=lambda slip: (not slip.stands_out, -slip.cost))


def _rounds_at(size: str, career: Career, everybody: Iterable[Career]) -> _Rounds:
    own = {verdict: count for verdict, (count, _) in career.points_by_verdict[size].items()}
    rounds = _Rounds(Counter(own), Counter(), Counter())
    for each in everybody:
        for verdict, (count, points) in each.points_by_verdict.get(size, {}).items():
            rounds.group[verdict] += count
            rounds.points[verdict] += points
    return rounds


def _compare(
    size: int,
    mode: str | None,
    values: Sequence[float],
    games: int,
    sum_of_all: float,
    squares: float,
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
        gap = _in_errors(abs(now - before), variance * (1 / length + 1 / earlier))
        is_clear = _beyond_chance(gap, comparisons=2 * len(lengths))  # It may be better or worse.
        forms.append(Form(size, mode, length, now, earlier, before, is_clear))
    return max(forms, key=lambda each: each.is_clear)


def _in_errors(gap: float, variance: float) -> float:
    """Return a gap as a number of standard errors, given the variance that chance gives it."""
    return gap / sqrt(variance) if variance > 1e-9 else 0


def _beyond_chance(standard_errors: float, comparisons: int) -> bool:
    """Return whether a gap is too wide for chance, even as the widest of so many comparisons."""
    return standard_errors > NormalDist().inv_cdf(1 - _FALSE_ALARMS / comparisons)
