"""Bringing a group's statistics up to date, from the last summary that still holds."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy.exc import OperationalError

from companion.games import GAMES
from companion.stats.statistics import Statistics
from companion.store.db.models import Summary
from companion.store.groups import summaries
from companion.store.groups.summaries import STRIDE
from companion.store.ledger import results

_STRIDES_AT_ONCE = 3


class Count(NamedTuple):
    statistics: Statistics
    complete: bool


def count_more(group_id: str, game: str) -> Count:
    """It does only so much at once, since a long computation would hold up every table."""
    revision, summary = summaries.revision(group_id), summaries.latest(group_id, game)
    statistics = Statistics.from_json(summary.content) if summary else Statistics()
    last = (summary.last_played_at, summary.last_uuid) if summary else None
    for _ in range(_STRIDES_AT_ONCE):
        wanted = STRIDE - statistics.games % STRIDE
        games = results.after(group_id, game, last, wanted)
        for finished in games:
            statistics.add(finished)
        if games:
            last = games[-1].played_at, games[-1].uuid
            summary = Summary(group_id=group_id, game=game, games=statistics.games)
            summary.last_played_at, summary.last_uuid = last
            summary.content = statistics.as_json()
            with suppress(OperationalError):  # A full disk must not hide the leaderboard.
                summaries.keep(summary, revision)
        if len(games) < wanted:
            return Count(statistics, complete=True)
    return Count(statistics, complete=False)


def count_everything(group_id: str) -> None:
    """For a process that has time, so that the first visitor need not wait."""
    for game in GAMES:
        counted = -1
        while (
            count := count_more(group_id, game)
        ).statistics.games > counted and not count.complete:
            counted = count.statistics.games
