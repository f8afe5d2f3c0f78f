"""Storing an import: in small hidden batches, and then all at once in one short commit."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from companion.games import RULES
from companion.games.refusal import Refusal
from companion.store.dates import now
from companion.store.db.models import Entry, Import, Model, Player, Result, Seat, Status, Table
from companion.store.db.session import db, lock_group, writing
from companion.store.groups import groups, summaries
from companion.store.ledger import derived
from companion.store.ledger.tables import give_codes

_ROWS_A_BATCH = 1500
_SILENT_FOR = timedelta(seconds=10)


@dataclass
class Stage:
    id: str
    group_id: str
    _rows: defaultdict[type[Model], list[Model]] = field(default_factory=lambda: defaultdict(list))
    _rematches: list[dict[str, str]] = field(default_factory=list)
    _earliest: dict[str, datetime] = field(default_factory=dict)
    _flushed_at: datetime = field(default_factory=now)

    def add_player(self, player: Player) -> None:
        player.group_id, player.import_id = self.group_id, self.id
        self._rows[Player].append(player)

    def add_table(self, table: Table, log: Sequence[Entry], state: Any, after: str | None) -> None:
        """A new table, its whole log and the state that this leaves.

        `after` is the table, added earlier, of which this one is the rematch.
        """
        table.recent_cells = derived.with_changes({}, (c for entry in log for c in entry.changes))
        derived.append(table, log, RULES[table.rules].standings(state))
        for entry in log:
            entry.request = f"import {table.id} {entry.sequence}"
        table.group_id, table.import_id = self.group_id, self.id
        if table.status == Status.OPEN:
            give_codes(table)
        self._rows[Table].append(table)
        self._rows[Seat] += table.seats
        self._rows[Entry] += log
        self._rows[Result] += derived.results(table, state)
        if after:
            self._rematches.append({"id": after, "rematch_id": table.id})
        played_at = table.played_at
        self._earliest[table.game] = min(played_at, self._earliest.get(table.game, played_at))

    def keep_up(self) -> None:
        """Store what has gathered, if it is much or if others might think this import dead."""
        full = sum(map(len, self._rows.values())) >= _ROWS_A_BATCH
        if full or now() - self._flushed_at > _SILENT_FOR / 5:
            self.flush()

    def flush(self) -> None:
        with writing():
            lock_group(self.group_id)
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
                # Past the session, whose bookkeeping would hold the lock several times as long.
                db.session.bulk_save_objects(self._rows.pop(model, []))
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
            lock_group(group_id)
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
            lock_group(group_id)
            db.session.execute(delete(Player).filter_by(group_id=group_id, import_id=import_id))
            db.session.execute(delete(Import).filter_by(id=import_id))
