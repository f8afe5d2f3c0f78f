"""The period that a leaderboard covers, and the other periods that it offers."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from flask import request
from flask_babel import gettext as _

from companion.store.dates import Period, read_period, today
from companion.store.db.models import Season
from companion.store.errors import NotFound
from companion.store.groups import seasons
from companion.store.ledger.history import listing


@dataclass(frozen=True)
class Periods:
    """A group's seasons, and the period or season that is chosen for its leaderboard."""

    today: date
    seasons: list[Season]
    chosen: Period
    season: Season | None

    @classmethod
    def of(cls, group_id: str) -> Self:
        """Return the group's periods, with all time chosen."""
        return cls(today(listing.usual_time_zone(group_id)), seasons.of(group_id), Period(), None)

    def asked(self) -> Self:
        """Return a copy with the query string's season or dates chosen. Refuse invalid ones."""
        if not (season_id := request.args.get("season")):
            days = (request.args.get(end, "") for end in ("from", "to"))
            return replace(self, chosen=read_period(*days))
        for season in self.seasons:
            if season.id == season_id:
                return replace(self, chosen=Period(season.since, season.until), season=season)
        raise NotFound("no_such_season")

    @property
    def address(self) -> dict[str, str]:
        """The query arguments that select the chosen period."""
        return {"season": self.season.id} if self.season else _query_arguments(self.chosen)

    @property
    def season_is_over(self) -> bool:
        return bool(self.season and self.season.until < self.today)

    @property
    def shortcuts(self) -> list[tuple[str, dict[str, str]]]:
        """The label and the query arguments of each period that the page offers as a shortcut."""
        day = self.today
        year = Period(date(day.year, 1, 1), date(day.year, 12, 31))
        month = Period(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
        return [
            (_("All time"), {}),
            (_("This year"), _query_arguments(year)),
            (_("This month"), _query_arguments(month)),
        ]


def _query_arguments(period: Period) -> dict[str, str]:
    """Return the query arguments `from` and `to` for a period, leaving out an open end."""
    return {end: str(day) for end, day in zip(("from", "to"), period, strict=True) if day}
