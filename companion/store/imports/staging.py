"""Storing an import in small hidden batches, and then publishing it in one short commit."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError

from companion.games import RULES
from companion.games.refusal import Refusal
from companion.store.db import disk_space
from companion.store.db.models import (
    FOUNDING_PREFIX,
    Attendance,
    Entry,
    Evening,
    Group,
    Import,
    Model,
    PastImport,
    Player,
    Result,
    Season,
    Seat,
    Status,
    Table,
)
from companion.store.db.session import db, lock_group, writing
from companion.store.evenings import evenings
from companion.store.evenings.evening_state import Attending
from companion.store.groups import players, seasons, summaries
from companion.store.imports import leases
from companion.store.ledger.state import derived
from companion.store.ledger.tables.starting import give_codes

_ROWS_A_BATCH = 1500


@dataclass
class Stage:
    """An import's rows on their way to the database, where they stay hidden until `publish`."""

    id: str
    group_id: str
    seasons: list[Season] = field(default_factory=list)
    other_names: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of a player's id and the key of a name that the file has for them."""

    _has_rows: bool = False
    _rows: defaultdict[type[Model], list[Model]] = field(default_factory=lambda: defaultdict(list))
    _rematches: list[dict[str, str]] = field(default_factory=list)
    _evening_progress: dict[str, tuple[int, int, Mapping[str, Attending]]] = field(
        default_factory=dict
    )
    _earliest: dict[str, datetime] = field(default_factory=dict)

    def add_player(self, player: Player) -> None:
        player.group_id, player.import_id = self.group_id, self.id
        self._rows[Player].append(player)

    def add_evening(self, evening: Evening, listed: Mapping[str, Attending]) -> None:
        evening.group_id, evening.import_id = self.group_id, self.id
        self._rows[Evening].append(evening)
        self._rows[Attendance] += [evenings.as_row(evening.id, *each) for each in listed.items()]

    def update_evening(
        self, evening_id: str, drawn: int, sittings: int, listed: Mapping[str, Attending]
    ) -> None:
        """Queue an update to one of the group's game evenings, as the file's copy is further on.

        It is applied when the import is made visible.
        """
        self._evening_progress[evening_id] = drawn, sittings, listed

    def add_table(self, table: Table, log: Sequence[Entry], state: Any, after: str | None) -> None:
        """Queue a new table with its whole log. `state` is the game's state after that log.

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

    def flush_if_full(self) -> None:
        """Store the queued rows if there are enough for a batch, and check the disk space."""
        if sum(map(len, self._rows.values())) >= _ROWS_A_BATCH:
            self.flush()
            disk_space.check_database(db.engine.url)

    def flush(self) -> None:
        """Store the queued rows, still hidden. Refuse if the import has lost its lease."""
        with writing():
            lock_group(self.group_id)
            if not leases.touch(self.id):
                raise Refusal("import_overtaken")
            self._insert()
            if self._rematches:
                db.session.execute(update(Table), self._rematches)
        self._rematches = []

    def publish(self, name: str) -> str | None:
        """Store the remaining rows, and make the whole import visible in one commit.

        Return the id by which it can be undone, or None if it brought nothing.
        """
        with writing():
            self.flush()
            db.session.execute(delete(Import).filter_by(id=self.id))
            adopted = seasons.adopt(self.group_id, self.seasons)
            for player_id, key in self.other_names:
                players.set_former_key(self.group_id, player_id, key, True)
            for evening_id, since_then in self._evening_progress.items():
                evenings.catch_up(evening_id, *since_then)
            for game, since in self._earliest.items():
                summaries.invalidate(self.group_id, game, since)
            founded = self.id.startswith(FOUNDING_PREFIX)
            if not (self._has_rows or adopted or founded):
                return None
            past = PastImport(id=self.id, group_id=self.group_id, name=name)
            past.season_ids, past.founded_group = [season.id for season in adopted], founded
            past.other_names = self.other_names
            db.session.add(past)
        return self.id

    def _insert(self) -> None:
        self._has_rows |= any(self._rows.values())
        try:
            for model in (Player, Evening, Attendance, Table, Seat, Entry, Result):
                # Bypass the session, whose bookkeeping would hold the lock several times as long.
                db.session.bulk_save_objects(self._rows.pop(model, []))
        except IntegrityError:  # One of its players was merged away, or their name was taken.
            raise Refusal("import_overtaken") from None


@contextmanager
def staged(group_id: str) -> Iterator[Stage]:
    """Yield a Stage, which stores an import's rows hidden until it publishes them all at once.

    This first waits for any other import into the group. What it stored is deleted if the block
    fails before it publishes.
    """
    _make_room()
    stage = Stage(leases.take(group_id), group_id)
    with leases.heartbeat(stage.id):
        leases.clear_dead()  # The import that we waited for may have died.
        yield stage


@contextmanager
def founding(create: Callable[[], Group]) -> Iterator[tuple[Group, Stage]]:
    """Create a hidden group, and yield it with the Stage that stores an import's rows in it.

    The group is published with its games, or deleted with them if the block fails first.
    """
    _make_room()
    with writing():
        group = create()
        stage = Stage(leases.take_for_new_group(group), group.id)
    with leases.heartbeat(stage.id):
        yield group, stage


def _make_room() -> None:
    """Clean up dead imports, then refuse if the disk is nearly full."""
    leases.clear_dead()
    disk_space.check_database(db.engine.url)
