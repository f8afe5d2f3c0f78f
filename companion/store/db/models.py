"""What is stored. Any change here needs a migration."""

from collections import ChainMap
from collections.abc import Mapping
from datetime import date, datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    ColumnElement,
    ForeignKey,
    Index,
    MetaData,
    UniqueConstraint,
    exists,
    select,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship

from companion.games.game import Cell, Change, Value
from companion.games.result import RESULT
from companion.store.cells import GUESTS, NOTE, OPTIONS, ORDER, PLACE, PLAYERS
from companion.store.dates import now, on_the_wall
from companion.store.db.columns import Changes, Moment, Score
from companion.store.latest import Latest
from companion.store.tokens import new_id, new_token, new_uuid


class Model(DeclarativeBase):
    # Named constraints, so that a migration can refer to them.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Moment}


def _owner(column: str, **options: Any) -> Mapped[Any]:
    return mapped_column(ForeignKey(column, ondelete="CASCADE"), **options)


class Group(Model):
    """The people who play together."""

    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str | None]
    recovery_digest: Mapped[str | None] = mapped_column(unique=True)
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
    group_id: Mapped[str] = _owner("groups.id", index=True)
    touched_at: Mapped[datetime | None] = mapped_column(default=now)
    """None once it is given up, and only waits to be cleared away."""


def published(model: "type[Player | Table]") -> ColumnElement[bool]:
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
    group_id: Mapped[str] = _owner("groups.id")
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
    group_id: Mapped[str] = _owner("groups.id", index=True)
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


class Status(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    DELETED = "deleted"


class Table(Model):
    """One game, being played or past."""

    __tablename__ = "tables"
    __table_args__ = (
        Index(None, "group_id", "played_at"),
        Index(None, "group_id", "status", "game", "played_at"),
    )

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = _owner("groups.id")
    request: Mapped[str | None] = mapped_column(index=True)
    uuid: Mapped[str] = mapped_column(default=new_uuid)
    game: Mapped[str]
    result_only: Mapped[bool] = mapped_column(default=False)
    mode: Mapped[str]
    options: Mapped[dict[str, Value]] = mapped_column(JSON)
    playing_order: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    """None in a table from an earlier release, whose seats play by number."""

    started_at: Mapped[datetime] = mapped_column(default=now)
    time_zone: Mapped[str | None]
    """An IANA name. None stands for the server's zone."""

    join_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    watch_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    code: Mapped[str | None] = mapped_column(unique=True)
    watch_code: Mapped[str | None] = mapped_column(unique=True)
    run_id: Mapped[str | None] = mapped_column(index=True)
    """For a rematch, the id of the table that began the run. It outlives a deletion."""

    import_id: Mapped[str | None]
    imported_as: Mapped[str | None]
    """What its file said, so that the file is known again after a correction."""

    # The ledger derives the next nine from the entries, so that reading need not fold the log.
    version: Mapped[int] = mapped_column(default=0)
    recent_cells: Mapped[dict[Cell, Value]] = mapped_column("cells", JSON, default=dict)
    """All of them, but for those that a long game has put into its checkpoint."""

    checkpoint_id: Mapped[str | None]
    status: Mapped[str] = mapped_column(default=Status.OPEN)
    cut_short: Mapped[bool] = mapped_column(default=False)
    ignored: Mapped[bool] = mapped_column(default=False)
    played_at: Mapped[datetime]
    """When it started, unless its date was corrected."""

    played_on: Mapped[date]
    """That day in its own time zone."""

    rematch_id: Mapped[str | None] = mapped_column(
        # Checked at the commit, so that a restore can insert tables in any order.
        ForeignKey("tables.id", ondelete="SET NULL", deferrable=True, initially="DEFERRED"),
        index=True,
    )

    rematch: Mapped["Table | None"] = relationship(remote_side=[id])
    seats: Mapped[list["Seat"]] = relationship(
        order_by="Seat.number", cascade="all, delete-orphan", passive_deletes=True
    )
    results: Mapped[list["Result"]] = relationship(
        order_by="Result.seat", cascade="all, delete-orphan", passive_deletes=True
    )
    entries: Mapped[list["Entry"]] = relationship(order_by="Entry.sequence", viewonly=True)

    @property
    def cells(self) -> Mapping[Cell, Value]:
        return (
            ChainMap(self.recent_cells, self.earlier_cells)
            if self.checkpoint_id
            else self.recent_cells
        )

    @property
    def earlier_cells(self) -> dict[Cell, Value]:
        """Read once in each process. Never change them."""
        if not (id := self.checkpoint_id):
            return {}
        session = Session.object_session(self)
        assert session
        return checkpoint_cells.get(
            id, lambda: session.scalars(select(Checkpoint.cells).filter_by(id=id)).one()
        )

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats]

    @property
    def order(self) -> list[int]:
        return self.playing_order or list(range(len(self.seats)))

    @property
    def guests(self) -> list[int]:
        return [seat.number for seat in self.seats if seat.guest]

    @property
    def setup(self) -> dict[Cell, Value]:
        return {PLAYERS: self.names, GUESTS: self.guests, ORDER: self.order, OPTIONS: self.options}

    @property
    def rules(self) -> str:
        """A key of companion.games.RULES."""
        return RESULT if self.result_only else self.game

    @property
    def place(self) -> str:
        return str(self.recent_cells.get(PLACE, ""))

    @property
    def note(self) -> str:
        return str(self.recent_cells.get(NOTE, ""))

    def local(self, moment: datetime) -> datetime:
        return on_the_wall(moment, self.time_zone)


class Checkpoint(Model):
    """The earlier cells of a long game, so that an entry need not read and write them all.

    It never changes: another one, with another id, takes its place.
    """

    __tablename__ = "checkpoints"

    id: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[str] = _owner("tables.id", index=True)
    cells: Mapped[dict[Cell, Value]] = mapped_column(JSON)


checkpoint_cells: Latest[dict[Cell, Value]] = Latest(64)


class Seat(Model):
    __tablename__ = "seats"

    table_id: Mapped[str] = _owner("tables.id", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    guest: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship(lazy="joined")


class Admission(Model):
    """A device's right to write to a table."""

    __tablename__ = "admissions"

    table_id: Mapped[str] = _owner("tables.id", primary_key=True)
    device_id: Mapped[str] = _owner("devices.id", primary_key=True)


class Kind(StrEnum):
    PAD = "pad"
    MOVE = "move"
    UNDO = "undo"
    TABLE = "table"
    IMPORT = "import"


_UNDOING = text("undoes IS NOT NULL")


class Entry(Model):
    """One change to a table. Entries are appended and never edited."""

    __tablename__ = "entries"
    __table_args__ = (
        UniqueConstraint("table_id", "request"),
        # So that finding what Undo would do does not walk through a long game.
        Index(None, "table_id", "device_id", "kind", "sequence"),
        Index(None, "table_id", "undoes", sqlite_where=_UNDOING, postgresql_where=_UNDOING),
    )

    table_id: Mapped[str] = _owner("tables.id", primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True)
    request: Mapped[str]
    kind: Mapped[str]
    undoes: Mapped[int | None]
    device_id: Mapped[str | None] = mapped_column(ForeignKey("devices.id", ondelete="SET NULL"))
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    """Whose phone it was at the time."""

    by_host: Mapped[bool] = mapped_column(default=False)
    made_at: Mapped[datetime] = mapped_column(default=now)
    changes: Mapped[list[Change]] = mapped_column(Changes)


class Receipt(Model):
    """A request that changed nothing. Kept so that a late retry changes nothing either."""

    __tablename__ = "receipts"

    table_id: Mapped[str] = _owner("tables.id", primary_key=True)
    request: Mapped[str] = mapped_column(primary_key=True)


class Result(Model):
    """How one player did at a finished table."""

    __tablename__ = "results"

    table_id: Mapped[str] = _owner("tables.id", primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    total: Mapped[float | None] = mapped_column(Score)
    rank: Mapped[int]
    won: Mapped[bool]
    rounds: Mapped[list[tuple[int, str | None]]] = mapped_column(JSON)
    """The points and verdict of each scored round."""


class Summary(Model):
    """A cache: the statistics of a group's first so many results in one game."""

    __tablename__ = "summaries"

    group_id: Mapped[str] = _owner("groups.id", primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int] = mapped_column(primary_key=True)
    last_played_at: Mapped[datetime]
    last_uuid: Mapped[str]
    content: Mapped[dict[str, Any]] = mapped_column(JSON)
