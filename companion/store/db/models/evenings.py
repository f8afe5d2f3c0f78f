"""Evenings with several tables, and who is there."""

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
