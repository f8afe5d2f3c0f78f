"""Finding what a secret link opens: a table to watch, a leaderboard, or a group to recover."""

from datetime import timedelta

from sqlalchemy import select

from companion.store.dates import now
from companion.store.db.models import Group, Rescue, Table
from companion.store.db.session import db
from companion.store.errors import NotFound
from companion.store.tokens import digest

_RESCUE_LASTS = timedelta(minutes=10)

# A game that was imported as finished has no code, and its links do not work until the host asks
# for some.
HAS_LINKS = Table.code.is_not(None)


def watched_table(token: str) -> Table | None:
    return db.session.scalar(select(Table).filter_by(watch_token=token).where(HAS_LINKS))


def group_with_leaderboard(board_token: str) -> Group:
    if group := db.session.scalar(select(Group).filter_by(board_token=board_token)):
        return group
    raise NotFound("no_such_board")


def group_to_recover(recovery_token: str) -> Group:
    if group := db.session.scalar(select(Group).filter_by(recovery_digest=digest(recovery_token))):
        return group
    raise NotFound("no_such_recovery")


def find_rescue(rescue_token: str, token: str) -> Rescue:
    """Look up a rescue link, a one-time link that the server prints to make a phone a host again.

    Raise NotFound if it is unknown, expired or used. Only the phone that used the link still finds
    it, so that a double tap is no error.
    """
    found = db.session.get(Rescue, digest(rescue_token))
    fresh = found and abs(now() - found.made_at) < _RESCUE_LASTS
    if found and fresh and found.used_by in (None, digest(token)):
        return found
    raise NotFound("no_such_rescue")
