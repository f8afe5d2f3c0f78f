"""Storing an import: in small hidden batches, and then all at once in one short commit."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from companion.games.refusal import Refusal
from companion.store import groups, summaries
from companion.store.database import db, lock_name, writing
from companion.store.models import Entry, Import, Model, Player, Result, Seat, Table, now

Row = dict[str, Any]

_ROWS_A_BATCH = 1500
_SILENT_FOR = timedelta(seconds=10)


class TableRows(NamedTuple):
    table: Row
    seats: list[Row]
    entries: list[Row]
    results: list[Row]


@dataclass
class Stage:
    id: str
    group_id: str
    _rows: defaultdict[type[Model], list[Row]] = field(default_factory=lambda: defaultdict(list))
    _rematches: list[Row] = field(default_factory=list)
    _earliest: dict[str, datetime] = field(default_factory=dict)
    _flushed_at: datetime = field(default_factory=now)

    def add_player(self, player: Row) -> None:
        self._rows[Player].append(player | {"group_id": self.group_id, "import_id": self.id})

    def add_table(self, rows: TableRows, after: str | None) -> None:
        """`after` is the table, added earlier, of which this one is the rematch."""
        table, seats, entries, results = rows
        self._rows[Table].append(table | {"group_id": self.group_id, "import_id": self.id})
        self._rows[Seat] += seats
        self._rows[Entry] += entries
        self._rows[Result] += results
        if after:
            self._rematches.append({"id": after, "rematch_id": table["id"]})
        game: str = table["game"]
        played_at: datetime = table["played_at"]
        self._earliest[game] = min(played_at, self._earliest.get(game, played_at))

    def keep_up(self) -> None:
        """Store what has gathered, if it is much or if others might think this import dead."""
        full = sum(map(len, self._rows.values())) >= _ROWS_A_BATCH
        if full or now() - self._flushed_at > _SILENT_FOR / 5:
            self.flush()

    def flush(self) -> None:
        with writing():
            lock_name(self.group_id)
            alive = update(Import).where(Import.id == self.id, Import.touched_at.is_not(None))
            if not db.session.scalar(alive.values(touched_at=now()).returning(Import.id)):
                raise Refusal("import_overtaken")
            self._insert()
            if self._rematches:
                db.session.execute(update(Table), self._rematches)
        self._rematches, self._flushed_at = [], now()

    def publish(self) -> None:
        with writing():
            self.flush()
            db.session.execute(delete(Import).filter_by(id=self.id))
            for game, since in self._earliest.items():
                summaries.forget(self.group_id, game, since)

    def _insert(self) -> None:
        try:
            for model in (Player, Table, Seat, Entry, Result):
                if rows := self._rows.pop(model, None):
                    db.session.execute(insert(Model.metadata.tables[model.__tablename__]), rows)
        except IntegrityError:  # One of its players was merged away, or their name was taken.
            raise Refusal("import_overtaken") from None


@contextmanager
def staged(group_id: str) -> Iterator[Stage]:
    """Published at the end of the block, unless that fails. A group's imports take turns."""
    stage = Stage(_take_turn(group_id), group_id)
    try:
        _clear_away(group_id)
        yield stage
        stage.publish()
    except BaseException:
        with suppress(SQLAlchemyError):  # Then it stays hidden, and the next import clears it.
            with writing():
                db.session.execute(update(Import).filter_by(id=stage.id).values(touched_at=None))
            _clear_away(group_id)
        raise


def _take_turn(group_id: str) -> str:
    """Waits for one that is under way. One that has fallen silent was killed, and is given up."""
    while True:
        with writing():
            lock_name(group_id)
            others = db.session.scalars(select(Import).filter_by(group_id=group_id)).all()
            if not any(o.touched_at and abs(now() - o.touched_at) < _SILENT_FOR for o in others):
                for other in others:
                    other.touched_at = None
                db.session.add(own := Import(group_id=group_id))
                db.session.flush()
                return own.id
        time.sleep(0.5)


def _clear_away(group_id: str) -> None:
    given_up = select(Import.id).filter_by(group_id=group_id, touched_at=None)
    for import_id in db.session.scalars(given_up).all():
        groups.delete_tables((Table.group_id == group_id) & (Table.import_id == import_id))
        with writing():
            lock_name(group_id)
            db.session.execute(delete(Player).filter_by(group_id=group_id, import_id=import_id))
            db.session.execute(delete(Import).filter_by(id=import_id))
