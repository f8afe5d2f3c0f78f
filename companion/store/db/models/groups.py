"""Groups, their players and devices, and their seasons and cached statistics."""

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
from companion.store.names import dictionary_order
from companion.store.tokens import new_id, new_uuid


class Group(Model):
    """The people who play together."""

    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str | None]
    recovery_digest: Mapped[str | None] = mapped_column(unique=True)
    board_token: Mapped[str | None] = mapped_column(index=True, unique=True)
    """The token of the link that shows the group's leaderboard to anybody."""

    recovery_edition: Mapped[int] = mapped_column(default=0)
    """Increases whenever the group's recovery link is made or cancelled."""

    recovery_asked: Mapped[bool] = mapped_column(default=False)
    """Whether a host has answered the offer of a recovery link."""

    former_ids: Mapped[list[str]] = mapped_column(JSON, default=list)
    """The ids of the groups merged into this one, which an offline phone may still use."""

    revoked: Mapped[list[str]] = mapped_column(JSON, default=list)
    """The digests of the phones that it removed, which a move or a merge must not bring back."""

    founded_at: Mapped[datetime] = mapped_column(default=now)
    revision: Mapped[int] = mapped_column(default=0)
    """Increases whenever the group's results change, so that a stale summary is not saved."""

    _players: Mapped[list["Player"]] = relationship(
        primaryjoin=lambda: (Player.group_id == Group.id) & published(Player), viewonly=True
    )

    @property
    def players(self) -> list["Player"]:
        """The group's players, in dictionary order."""
        return sorted(self._players, key=lambda player: dictionary_order(player.name))


class Rescue(Model):
    """A link shown on the server's terminal, for a host locked out by a change of address."""

    __tablename__ = "rescues"

    token_digest: Mapped[str] = mapped_column(primary_key=True)
    made_at: Mapped[datetime] = mapped_column(default=now)
    used_by: Mapped[str | None]
    """The digest of the token of the phone that used the link."""


class Import(Model):
    """An import in progress. Rows with its id as `import_id` are hidden until it is deleted."""

    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id", index=True)
    touched_at: Mapped[datetime | None] = mapped_column(default=now)
    """The last heartbeat. None once the import is cancelled and is waiting to be cleaned up."""


class PastImport(Model):
    """A finished import, which can be undone. What it brought has its id as `import_id`."""

    __tablename__ = "past_imports"

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = owner("groups.id", index=True)
    name: Mapped[str]
    """The name of its file."""

    made_at: Mapped[datetime] = mapped_column(default=now)
    season_ids: Mapped[list[str]] = mapped_column(JSON, default=list)
    other_names: Mapped[list[tuple[str, str]]] = mapped_column(JSON, default=list)
    """Pairs of a player's id and the key of a name that the host said was theirs."""

    founded_group: Mapped[bool] = mapped_column(default=False)


def published(model: type[Any]) -> ColumnElement[bool]:
    """Return a SQL condition that leaves out the model's rows that an unfinished import hides."""
    return ~exists().where(Import.id == model.import_id)


FOUNDING_PREFIX = "founding-"
"""The prefix of an import's id if it created its group. The group is hidden until it finishes."""


def group_is_published() -> ColumnElement[bool]:
    """Return a SQL condition that leaves out the groups that an import is still creating."""
    founding = (Import.group_id == Group.id) & Import.id.startswith(FOUNDING_PREFIX)
    return ~exists().where(founding).correlate(Group)


class Player(Model):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "key"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id")
    name: Mapped[str]
    key: Mapped[str]
    """The name normalised by `name_key`, which ignores differences such as case."""

    former_keys: Mapped[list[str]] = mapped_column(JSON, default=list)
    """The player's keys from before a rename or a merge, so that an old file still finds them."""

    uuid: Mapped[str] = mapped_column(default=new_uuid)
    """Identifies the player across export and import, which `id` cannot."""

    colour: Mapped[int]
    """The number of the colour that marks the player on every page. See groups/colours.py."""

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
    """A phone's kind and browser, so that a host can tell phones apart, or an API token's name."""

    script: Mapped[str | None]
    """The Rights of an API token that a host made. None for any other device."""

    made_by: Mapped[str | None]
    """For an API token, the digest of the token of the host who made it, if that is known."""

    group: Mapped[Group] = relationship()
    player: Mapped[Player | None] = relationship()


class Season(Model):
    """A range of days that a host has named."""

    __tablename__ = "seasons"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = owner("groups.id", index=True)
    name: Mapped[str]
    since: Mapped[date]
    until: Mapped[date]


class Summary(Model):
    """Cached statistics for a group's first `games` results in one game."""

    __tablename__ = "summaries"

    group_id: Mapped[str] = owner("groups.id", primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int] = mapped_column(primary_key=True)
    last_played_at: Mapped[datetime]
    last_uuid: Mapped[str]
    content: Mapped[dict[str, Any]] = mapped_column(JSON)
