"""Seasons: the ranges of days that a host has named."""

from sqlalchemy import delete, select

from companion.games.refusal import Refusal
from companion.store.dates import Period
from companion.store.db.models import Season
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import TooMany
from companion.store.names import clean_name, name_key

MOST_SEASONS = 200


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


def adopt(group_id: str, arriving: list[Season]) -> None:
    """Add seasons from an import or a merge, skipping any whose name the group already has."""
    names = {name_key(season.name) for season in of(group_id)}
    for season in arriving:
        if name_key(season.name) not in names:
            names.add(name_key(season.name))
            season.group_id = group_id
            db.session.add(season)


def remove(group_id: str, season_id: str) -> None:
    with writing():
        db.session.execute(delete(Season).filter_by(group_id=group_id, id=season_id))
