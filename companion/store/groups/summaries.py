"""The cache of a group's statistics: saving summaries, and invalidating them on a change."""

from datetime import datetime

from sqlalchemy import delete, select, tuple_, update

from companion.store.db.models import Group, Summary
from companion.store.db.session import db, writing

STRIDE = 100
"""A summary is kept every this many games, so a correction is recounted from the one before it."""

SortKey = tuple[datetime, str]
"""A game's place in the order played: its time, and then its uuid."""


def revision(group_id: str) -> int | None:
    """Return the group's revision, which increases whenever its results change."""
    return db.session.scalar(select(Group.revision).filter_by(id=group_id))


def latest(group_id: str, game: str, before: SortKey | None = None) -> Summary | None:
    """Return the latest cached statistics of this game, or the latest that end before `before`.

    `before` is a game's place in the order played: its time and its uuid.
    """
    query = select(Summary).filter_by(group_id=group_id, game=game)
    if before:
        query = query.where(tuple_(Summary.last_played_at, Summary.last_uuid) < before)
    return db.session.scalar(query.order_by(Summary.games.desc()).limit(1))


def counted(group_id: str) -> dict[str, tuple[int, SortKey]]:
    """Return, by game, how many results the cached statistics cover and the last one's sort key."""
    query = select(Summary.game, Summary.games, Summary.last_played_at, Summary.last_uuid)
    rows = db.session.execute(query.filter_by(group_id=group_id).order_by(Summary.games))
    return {game: (games, (played_at, uuid)) for game, games, played_at, uuid in rows}


def save(summary: Summary, as_of: int | None) -> None:
    """Cache these statistics, unless the group's results have changed since revision `as_of`."""
    with writing():
        unchanged = select(Group.id).filter_by(id=summary.group_id, revision=as_of)
        if not db.session.scalar(unchanged.with_for_update(key_share=True)):
            return
        alike = (Summary.group_id == summary.group_id) & (Summary.game == summary.game)
        outdated = (Summary.games % STRIDE != 0) & (Summary.games < summary.games)
        db.session.execute(
            delete(Summary).where(alike, outdated | (Summary.games == summary.games))
        )
        db.session.merge(summary)


def invalidate(group_id: str, game: str | None = None, since: datetime | None = None) -> None:
    """Delete the group's cached statistics: all, or those of one game from `since` on.

    Call this in the transaction that changes the results.
    """
    db.session.execute(update(Group).filter_by(id=group_id).values(revision=Group.revision + 1))
    stale = delete(Summary).filter_by(group_id=group_id)
    if game and since:
        stale = stale.where(Summary.game == game, Summary.last_played_at >= since)
    db.session.execute(stale)
