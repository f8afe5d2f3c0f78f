"""Groups, their people and phones, and what is kept about their results."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    ForeignKey,
    UniqueConstraint,
    exists,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from companion.store.dates import now
from companion.store.db.models.base import Model, owner
from companion.store.tokens import new_id, new_uuid


class Group(Model):
    """The people who play together."""

    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str | None]
    recovery_digest: Mapped[str | None] = mapped_column(unique=True)
    board_token: Mapped[str | None] = mapped_column(index=True, unique=True)
    """Of the link that shows its leaderboard to anybody."""

    recovery_edition: Mapped[int] = mapped_column(default=0)
    """Grows whenever its recovery link is made or cancelled."""

    recovery_asked: Mapped[bool] = mapped_column(default=False)
    """Whether a host has answered the offer of a recovery link."""

    founded_at: Mapped[datetime] = mapped_column(default=now)
    revision: Mapped[int] = mapped_column(default=0)
    """Grows whenever its results change, so that a summary of older ones is not kept."""

    players: Mapped[list["Player"]] = relationship(
        primaryjoin=lambda: (Player.group_id == Group.id) & published(Player),
        order_by="Player.key",
        viewonly=True,
    )


class Rescue(Model):
    """A link that the server shows on its terminal, for a host whom a new address locked out."""

    __tablename__ = "rescues"

    token_digest: Mapped[str] = mapped_column(primary_key=True)
    made_at: Mapped[datetime] = mapped_column(default=now)
    used_by: Mapped[str | None]
    """The digest of that phone's token."""


class Import(Model):
    """One that is under way. The rows that name it stay hidden until this one is deleted."""

    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id", index=True)
    touched_at: Mapped[datetime | None] = mapped_column(default=now)
    """None once it is given up, and only waits to be cleared away."""


def published(model: type[Any]) -> ColumnElement[bool]:
    return ~exists().where(Import.id == model.import_id)


FOUNDING = "founding-"
"""How the id of an import begins if it made its group, which then is hidden with it."""


def founded() -> ColumnElement[bool]:
    founding = (Import.group_id == Group.id) & Import.id.startswith(FOUNDING)
    return ~exists().where(founding).correlate(Group)


class Player(Model):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "key"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id")
    name: Mapped[str]
    key: Mapped[str]
    """The name without the differences that nobody hears, such as case."""

    former_keys: Mapped[list[str]] = mapped_column(JSON, default=list)
    """From before a rename or a merge, so that an old file still finds this player."""

    uuid: Mapped[str] = mapped_column(default=new_uuid)
    """Stays the same through export and import, as an id cannot."""

    hidden: Mapped[bool] = mapped_column(default=False)
    """They have left, so they are neither offered for a new game nor on the leaderboard."""

    import_id: Mapped[str | None]


class Rights(StrEnum):
    READ = "read"
    WRITE = "write"


class Device(Model):
    """A phone or API token that was let into a group. A phone has one row for each group."""

    __tablename__ = "devices"
    __table_args__ = (UniqueConstraint("token_digest", "group_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id", index=True)
    token_digest: Mapped[str]
    host: Mapped[bool] = mapped_column(default=False)
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"))
    admitted_at: Mapped[datetime] = mapped_column(default=now)
    label: Mapped[str | None]
    """Its kind and its browser, so that a host can tell phones apart. A script's is its name."""

    script: Mapped[str | None]
    """For an API token that a host made, what it may do: see Rights."""

    group: Mapped[Group] = relationship()
    player: Mapped[Player | None] = relationship()


class Season(Model):
    """A stretch of days that a host has named."""

    __tablename__ = "seasons"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id", index=True)
    name: Mapped[str]
    since: Mapped[date]
    until: Mapped[date]


class Summary(Model):
    """A cache: the statistics of a group's first so many results in one game."""

    __tablename__ = "summaries"

    group_id: Mapped[str] = owner("groups.id", primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int] = mapped_column(primary_key=True)
    last_played_at: Mapped[datetime]
    last_uuid: Mapped[str]
    content: Mapped[dict[str, Any]] = mapped_column(JSON)
