"""Games that two groups both hold, because one file was imported into each."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import select

from companion.store.cells import NOTE, PLACE, game_cells
from companion.store.db.models import Checkpoint, Seat, Status, Table
from companion.store.db.session import db
from companion.store.ledger.history import listing
from companion.store.tokens import digest

_BATCH_SIZE = 200


class Copy(NamedTuple):
    id: str
    version: int
    uuid: str
    imported_as: str | None
    code: str | None


class Twins(NamedTuple):
    """Two identical copies of a game: the one to keep, and the one to drop."""

    kept: Copy
    spare: Copy


def twins(source_id: str, into_id: str, same_player: Mapping[str, str]) -> list[Twins]:
    """Find the games that two groups both hold, and return each as a copy to keep and one to drop.

    Copies must have the same origin and contents. `same_player` maps the source's player ids to the
    other group's. A copy that has share links is never the one to drop.
    """
    arriving, present = _copies(source_id), _copies(into_id)
    waiting: defaultdict[str, list[Copy]] = defaultdict(list)
    for fingerprint, copy in _fingerprints(_related(present, arriving), {}):
        waiting[fingerprint].append(copy)
    found = []
    for fingerprint, copy in _fingerprints(_related(arriving, present), same_player):
        if alike := waiting[fingerprint]:
            other = next((one for one in alike if one.uuid == copy.uuid), alike[-1])
            alike.remove(other)
            if not (copy.code and other.code):
                found.append(Twins(copy, other) if copy.code else Twins(other, copy))
    return found


def _copies(group_id: str) -> list[Copy]:
    """Return the group's games that are no longer open."""
    over = listing.in_group(group_id).where(Table.status != Status.OPEN)
    columns = (getattr(Table, name) for name in Copy._fields)
    return list(map(Copy._make, db.session.execute(over.with_only_columns(*columns))))


def _origin(copy: Copy) -> str:
    return copy.imported_as or copy.uuid


def _related(copies: list[Copy], others: list[Copy]) -> list[Copy]:
    """Return the games in `copies` whose origin (import fingerprint or uuid) is in `others` too."""
    origins = set(map(_origin, others))
    return [copy for copy in copies if _origin(copy) in origins]


def _fingerprints(copies: list[Copy], same_player: Mapping[str, str]) -> Iterator[tuple[str, Copy]]:
    """Yield each game with a hash of its origin and contents, by which to find duplicates."""
    shown = Table.playing_order, Table.status, Table.played_on, Table.options, Table.cut_short
    for start in range(0, len(copies), _BATCH_SIZE):
        some = {copy.id: copy for copy in copies[start : start + _BATCH_SIZE]}
        seats = select(Seat.table_id, Seat.player_id, Seat.guest).where(Seat.table_id.in_(some))
        seated = defaultdict(list)
        for id, player_id, guest in db.session.execute(seats.order_by(Seat.number)):
            seated[id].append((same_player.get(player_id, player_id), guest))
        rows = select(Table.id, Checkpoint.cells, Table.recent_cells, *shown).where(
            Table.id.in_(some)
        )
        for id, earlier, recent, order, *facts in db.session.execute(
            rows.outerjoin_from(Table, Checkpoint)
        ):
            cells = (earlier or {}) | recent
            played = game_cells(cells), cells.get(PLACE), cells.get(NOTE)
            fingerprint = [
                _origin(some[id]),
                seated[id],
                order or list(range(len(seated[id]))),
                *played,
                *facts,
            ]
            yield digest(json.dumps(fingerprint, sort_keys=True, default=str)), some[id]
