"""Evenings with several tables, and who is there."""

from collections.abc import Iterable
from datetime import date, datetime

from sqlalchemy import (
    JSON,
)
from sqlalchemy.orm import Mapped, mapped_column

from companion.games.game import Value
from companion.store.dates import now, to_local_time
from companion.store.db.models.base import Model, owner
from companion.store.tokens import new_id, new_token, new_uuid


class Evening(Model):
    __tablename__ = "evenings"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id", index=True)
    uuid: Mapped[str] = mapped_column(default=new_uuid)
    name: Mapped[str]
    game: Mapped[str]
    options: Mapped[dict[str, Value]] = mapped_column(JSON)
    draw: Mapped[str]
    seed: Mapped[str]
    sittings: Mapped[int]
    drawn: Mapped[int] = mapped_column(default=0)
    """How many of its sittings have been drawn."""

    drawn_at: Mapped[datetime | None]
    """When the latest sitting's clock started."""

    minutes: Mapped[int | None]
    """How long a sitting should last, if the evening has a clock."""

    wall_invites: Mapped[bool] = mapped_column(default=False)
    """Whether the wall display shows the QR code, so that its link lets people join."""

    started_at: Mapped[datetime] = mapped_column(default=now)
    time_zone: Mapped[str | None]

    join_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    watch_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    code: Mapped[str | None] = mapped_column(unique=True)
    watch_code: Mapped[str | None] = mapped_column(unique=True)
    """An imported evening has neither code, and its links do not work."""

    version: Mapped[int] = mapped_column(default=0)
    """Increases whenever anything that the evening's pages show changes."""

    active_at: Mapped[datetime] = mapped_column(default=now)
    request: Mapped[str | None]
    """The id of the request that started the evening."""

    requests: Mapped[list[str]] = mapped_column(JSON, default=list)
    """Digests of the latest requests that changed the evening, so that a retry does nothing."""

    import_id: Mapped[str | None]

    @property
    def day(self) -> date:
        return to_local_time(self.started_at, self.time_zone).date()


class Attendance(Model):
    __tablename__ = "attendances"

    evening_id: Mapped[str] = owner("evenings.id", primary_key=True)
    player_id: Mapped[str] = owner("players.id", primary_key=True, index=True)
    present: Mapped[bool] = mapped_column(default=True)
    """Whether they are in the next draw. If not, they sit out or have left."""

    brought_in_by: Mapped[str | None]
    """The device that marked them present. If it tapped the wrong name, that can be taken back."""

    added_by: Mapped[str | None]
    """The device that put them on the list, and so may correct their name."""

    fixed_table: Mapped[int | None]
    """The number of the table at which every draw seats them, if they cannot easily move."""

    adjustments: Mapped[list[tuple[str, float, str]]] = mapped_column(JSON, default=list)
    """The id, the score and the reason of each of the host's changes to their evening's score."""

    def gain_adjustments(self, others: Iterable[tuple[str, float, str]]) -> None:
        """Add the adjustments from another copy of this row, except those that it already has."""
        self.adjustments = list({each[0]: each for each in (*self.adjustments, *others)}.values())


class ReplacedTable(Model):
    """A table that a new draw erased, remembered in case an offline phone has scores for it."""

    __tablename__ = "replaced_tables"

    id: Mapped[str] = mapped_column(primary_key=True)
    evening_id: Mapped[str] = owner("evenings.id", index=True)
    sitting: Mapped[int]
    player_ids: Mapped[list[str]] = mapped_column(JSON)
    names: Mapped[list[str]] = mapped_column(JSON)
    """The players' names, in case one of them has left the group by the time the scores come."""
