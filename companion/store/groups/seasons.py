"""Seasons: the ranges of days that a host has named."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from companion.games.refusal import Refusal
from companion.store.dates import Period
from companion.store.db.models import Season
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import TooMany
from companion.store.names import clean_name, name_key

MOST_SEASONS = 200
"""The most seasons that a host can name. Imports and merges can bring a group more."""

MOST_IN_A_FILE = 10_000


def of(group_id: str) -> list[Season]:
    """Return the group's seasons, latest first."""
    query = select(Season).filter_by(group_id=group_id)
    return list(db.session.scalars(query.order_by(Season.since.desc(), Season.name)))


def add(group_id: str, typed: str, period: Period) -> Season:
    """Add a season to the group. Repeating an existing name and period changes nothing."""
    name = clean_name(typed)
    if not all(period):
        raise Refusal("season_needs_dates")
    with writing():
        lock_group(group_id)
        known = of(group_id)
        if same := next((each for each in known if name_key(each.name) == name_key(name)), None):
            if (same.since, same.until) != period:
                raise Refusal("season_name_taken", name=name)
            return same
        if len(known) >= MOST_SEASONS:
            raise TooMany("too_many_seasons", most=MOST_SEASONS)
        db.session.add(season := Season(group_id=group_id, name=name, **period._asdict()))
    return season


def not_yet_in(group_id: str | None, arriving: Sequence[Season]) -> list[Season]:
    """Return the seasons whose names the group does not have."""
    known = {name_key(season.name) for season in of(group_id)} if group_id else set()
    by_name = {name_key(season.name): season for season in reversed(arriving)}
    return [season for name, season in by_name.items() if name not in known]


def adopt(group_id: str, arriving: Sequence[Season]) -> list[Season]:
    """Add and return the seasons from an import or a merge whose names the group does not have."""
    adopted = not_yet_in(group_id, arriving)
    if len(of(group_id)) + len(adopted) > MOST_IN_A_FILE:
        raise TooMany("too_many_seasons", most=MOST_IN_A_FILE)
    for season in adopted:
        season.group_id = group_id
    db.session.add_all(adopted)
    db.session.flush()
    return adopted


def remove(group_id: str, season_id: str) -> None:
    with writing():
        db.session.execute(delete(Season).filter_by(group_id=group_id, id=season_id))
