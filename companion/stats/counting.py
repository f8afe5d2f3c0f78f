"""Bringing a group's statistics up to date, from the latest summary that is still valid."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from companion.games import GAMES
from companion.stats.statistics import Statistics
from companion.store.dates import Period
from companion.store.db.models import Summary
from companion.store.groups import summaries
from companion.store.groups.summaries import STRIDE, SortKey
from companion.store.ledger.history import results

_GAMES_AT_ONCE = 1_500


class Count(NamedTuple):
    statistics: Statistics
    complete: bool


def update_statistics(
    group_id: str, game: str, until: date | None = None, *, whole: bool = False
) -> Count:
    """Add up the group's statistics through the day `until`, or through its latest game."""
    stop = results.first_after(group_id, game, until) if until else None
    count = count_before(group_id, game, stop, whole=whole)
    if stop and until and count.complete:
        for finished in results.out_of_order_games(group_id, game, stop, until):
            count.statistics.add(finished)
    return count


def count_before(group_id: str, game: str, stop: SortKey | None, *, whole: bool = False) -> Count:
    """Add up the games that were played before `stop`, continuing from the latest cache.

    It caches new running totals on the way. Unless `whole` is set, it stops after about
    _GAMES_AT_ONCE games and returns an incomplete count, since a long count would hold up every
    table.
    """
    revision = summaries.revision(group_id)
    summary = summaries.latest(group_id, game, stop)
    statistics = Statistics.from_json(summary.content) if summary else Statistics()
    last = (summary.last_played_at, summary.last_uuid) if summary else None
    enough = statistics.games + _GAMES_AT_ONCE
    while whole or statistics.games < enough:
        wanted = _to_next_summary(statistics)
        games = results.after(group_id, game, last, wanted, stop)
        for finished in games:
            statistics.add(finished)
        # A count that ends before the latest game is quick to repeat, so it is not stored.
        if games and not (stop and len(games) < wanted):
            last = games[-1].played_at, games[-1].uuid
            summary = Summary(group_id=group_id, game=game, games=statistics.games)
            summary.last_played_at, summary.last_uuid = last
            summary.content = statistics.as_json()
            with suppress(OperationalError):  # A full disk must not hide the leaderboard.
                summaries.save(summary, revision)
        if len(games) < wanted:
            return Count(statistics, complete=True)
    return Count(statistics, complete=False)


def count_period(
    group_id: str, game: str, period: Period, *, whole: bool = False
) -> tuple[Count, Statistics]:
    """Count the games up to the period's end and up to its start, so they can be subtracted.

    While either count is incomplete, the first value returned is that incomplete count.
    """
    count = update_statistics(group_id, game, period.until, whole=whole)
    if not (period.since and count.complete):
        return count, Statistics()
    before = update_statistics(group_id, game, period.since - timedelta(days=1), whole=whole)
    return count if before.complete else before, before.statistics


def most_played(group_id: str) -> list[str]:
    """Return the games that the group has ever finished, the most played first."""
    counted, played = summaries.counted(group_id), Counter[str]()
    for game in GAMES:
        games, last = counted.get(game, (0, None))
        played[game] = games + results.count(group_id, game, last)
    return [game for game, games in played.most_common() if games]


def count_everything(group_id: str) -> None:
    """Bring all of a group's statistics up to date, so that the first visitor need not wait.

    Call it only from a process that has time.
    """
    for game in GAMES:
        update_statistics(group_id, game, whole=True)


def _to_next_summary(statistics: Statistics) -> int:
    """Return how many more games to count before caching the running statistics again.

    The cache holds every player, so a large group's is written up to five times less often.
    """
    strides = min(5, 1 + len(statistics.careers) // 100)
    return strides * STRIDE - statistics.games % STRIDE
