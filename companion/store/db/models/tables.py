"""Tables, their seats, their entries and their results."""

import threading
from collections import ChainMap
from collections.abc import Mapping
from datetime import date, datetime
from enum import StrEnum

from cachetools import LRUCache, cached
from sqlalchemy import (
    JSON,
    ForeignKey,
    Index,
    UniqueConstraint,
    select,
    text,
)
from sqlalchemy.orm import Mapped, Session, foreign, mapped_column, relationship

from companion.games.game import Cell, Change, Value
from companion.games.result import RESULT
from companion.store.cells import GUESTS, NOTE, OPTIONS, ORDER, PLACE, PLAYERS
from companion.store.dates import now, to_local_time
from companion.store.db.columns import Changes, Score
from companion.store.db.models.base import Model, owner
from companion.store.db.models.evenings import Evening
from companion.store.db.models.groups import Player
from companion.store.tokens import new_id, new_token, new_uuid

_MOST_MINUTES = 12 * 60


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
    group_id: Mapped[str] = owner("groups.id")
    request: Mapped[str | None] = mapped_column(index=True)
    uuid: Mapped[str] = mapped_column(default=new_uuid)
    game: Mapped[str]
    result_only: Mapped[bool] = mapped_column(default=False)
    mode: Mapped[str]
    options: Mapped[dict[str, Value]] = mapped_column(JSON)
    playing_order: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    """The seat numbers in playing order. None, from an earlier release, means by number."""

    started_at: Mapped[datetime] = mapped_column(default=now)
    time_zone: Mapped[str | None]
    """An IANA name. None stands for the server's zone."""

    join_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    watch_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    code: Mapped[str | None] = mapped_column(unique=True)
    watch_code: Mapped[str | None] = mapped_column(unique=True)
    run_id: Mapped[str | None] = mapped_column(index=True)
    """For a rematch, the id of the first table in its chain. A deleted table keeps it."""

    evening_id: Mapped[str | None] = mapped_column(index=True)
    sitting: Mapped[int | None]
    table_number: Mapped[int | None]
    """The table's number within its sitting. It and `sitting` both count from 1.

    Both are None at an evening's table that a new draw set aside.
    """

    heard_at: Mapped[datetime | None]
    """When a player's phone was last known to be connected, at an evening's open table."""

    began_offline: Mapped[bool] = mapped_column(default=False)
    """Whether the game began offline. If so, its entries' times do not tell how long it took."""

    finished_at: Mapped[datetime | None]
    import_id: Mapped[str | None]
    imported_as: Mapped[str | None]
    """A fingerprint of the game as its file had it, to recognise it even after a correction."""

    # The ledger derives the next nine from the entries, so that reading need not replay the log.
    version: Mapped[int] = mapped_column(default=0)
    recent_cells: Mapped[dict[Cell, Value]] = mapped_column("cells", JSON, default=dict)
    """The table's current cells, except those that a long game has moved into its checkpoint."""

    checkpoint_id: Mapped[str | None]
    status: Mapped[str] = mapped_column(default=Status.OPEN)
    cut_short: Mapped[bool] = mapped_column(default=False)
    ignored: Mapped[bool] = mapped_column(default=False)
    played_at: Mapped[datetime]
    """When the game was played: `started_at`, unless its date or time was corrected."""

    played_on: Mapped[date]
    """The day of `played_at` in the table's own time zone."""

    rematch_id: Mapped[str | None] = mapped_column(
        # Checked at the commit, so that a restore can insert tables in any order.
        ForeignKey("tables.id", ondelete="SET NULL", deferrable=True, initially="DEFERRED"),
        index=True,
    )

    rematch: Mapped["Table | None"] = relationship(remote_side=[id])
    evening: Mapped[Evening | None] = relationship(
        primaryjoin=lambda: foreign(Table.evening_id) == Evening.id, viewonly=True
    )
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
        """The game's older stored values by key, which were moved into its checkpoint row.

        All threads share them, so never change them.
        """
        if not self.checkpoint_id:
            return {}
        session = Session.object_session(self)
        assert session
        return _checkpoint_cells(session, self.checkpoint_id)

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def colours(self) -> list[int]:
        return [seat.player.colour for seat in self.seats]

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
        """The key in companion.games.RULES of the rules that score this table."""
        return RESULT if self.result_only else self.game

    @property
    def place(self) -> str:
        return str(self.recent_cells.get(PLACE, ""))

    @property
    def note(self) -> str:
        return str(self.recent_cells.get(NOTE, ""))

    @property
    def minutes(self) -> int | None:
        """How long the game took, or None if that is unknown or over 12 hours."""
        # A result was typed in afterwards, so its times say nothing about the game.
        if self.result_only or not (self.finished_at and self.status == Status.FINISHED):
            return None
        minutes = round((self.finished_at - self.started_at).total_seconds() / 60)
        return max(minutes, 1) if 0 <= minutes <= _MOST_MINUTES else None

    def local(self, moment: datetime) -> datetime:
        """Convert a moment to the table's time zone."""
        return to_local_time(moment, self.time_zone)


class Checkpoint(Model):
    """The earlier cells of a long game, so that an entry need not read and write them all.

    A checkpoint never changes: a new one, with a new id, replaces it.
    """

    __tablename__ = "checkpoints"

    id: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[str] = owner("tables.id", index=True)
    cells: Mapped[dict[Cell, Value]] = mapped_column(JSON)


@cached(LRUCache(64), key=lambda _session, checkpoint_id: checkpoint_id, lock=threading.Lock())
def _checkpoint_cells(session: Session, checkpoint_id: str) -> dict[Cell, Value]:
    return session.scalars(select(Checkpoint.cells).filter_by(id=checkpoint_id)).one()


class Seat(Model):
    __tablename__ = "seats"

    table_id: Mapped[str] = owner("tables.id", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    guest: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship(lazy="joined")


class Admission(Model):
    """A device's right to write to a table."""

    __tablename__ = "admissions"

    table_id: Mapped[str] = owner("tables.id", primary_key=True)
    device_id: Mapped[str] = owner("devices.id", primary_key=True)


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
        # These indexes let Undo find its entry without scanning a long game.
        Index(None, "table_id", "device_id", "kind", "sequence"),
        Index(None, "table_id", "undoes", sqlite_where=_UNDOING, postgresql_where=_UNDOING),
    )

    table_id: Mapped[str] = owner("tables.id", primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True)
    request: Mapped[str]
    kind: Mapped[str]
    undoes: Mapped[int | None]
    device_id: Mapped[str | None] = mapped_column(ForeignKey("devices.id", ondelete="SET NULL"))
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    """The player whose phone made the entry, as of that time."""

    by_host: Mapped[bool] = mapped_column(default=False)
    made_at: Mapped[datetime] = mapped_column(default=now)
    changes: Mapped[list[Change]] = mapped_column(Changes)


class Receipt(Model):
    """A request that changed nothing, recorded so that a late retry changes nothing either."""

    __tablename__ = "receipts"

    table_id: Mapped[str] = owner("tables.id", primary_key=True)
    request: Mapped[str] = mapped_column(primary_key=True)


class Result(Model):
    """How one player did at a finished table."""

    __tablename__ = "results"

    table_id: Mapped[str] = owner("tables.id", primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    total: Mapped[float | None] = mapped_column(Score)
    rank: Mapped[int]
    won: Mapped[bool]
    rounds: Mapped[list[tuple[int, str | None]]] = mapped_column(JSON)
    """The points and verdict of each scored round."""
