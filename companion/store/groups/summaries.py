"""Keeping summaries of a group's results, and forgetting them when the results change."""

from datetime import datetime

from sqlalchemy import delete, select, update

from companion.store.db.models import Group, Summary
from companion.store.db.session import db, writing

STRIDE = 500
"""A summary stays for each so many games, so a correction is counted again from the last one."""


def revision(group_id: str) -> int | None:
    return db.session.scalar(select(Group.revision).filter_by(id=group_id))


def latest(group_id: str, game: str) -> Summary | None:
    query = select(Summary).filter_by(group_id=group_id, game=game)
    return db.session.scalar(query.order_by(Summary.games.desc()).limit(1))


def keep(summary: Summary, as_of: int | None) -> None:
    """Unless the results changed after that revision was read."""
    with writing():
        unchanged = select(Group.id).filter_by(id=summary.group_id, revision=as_of)
        if db.session.scalar(unchanged.with_for_update(key_share=True)):
            outdated = (Summary.games % STRIDE != 0) | (Summary.games == summary.games)
            alike = delete(Summary).filter_by(group_id=summary.group_id, game=summary.game)
            db.session.execute(alike.where(outdated))
            db.session.merge(summary)


def forget(group_id: str, game: str | None = None, since: datetime | None = None) -> None:
    """Part of the transaction that changes the results."""
    db.session.execute(update(Group).filter_by(id=group_id).values(revision=Group.revision + 1))
    stale = delete(Summary).filter_by(group_id=group_id)
    if game and since:
        stale = stale.where(Summary.game == game, Summary.last_played_at >= since)
    db.session.execute(stale)
