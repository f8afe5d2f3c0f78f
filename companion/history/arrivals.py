"""A file's contents, whatever its format, as the importer takes them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import NamedTuple

from companion.games.game import Change
from companion.history.past import Guest, PastGame
from companion.store.cells import ABANDONED, NOTE, PLACE
from companion.store.models import Kind, now
from companion.store.zones import wall_time


class Logged(NamedTuple):
    kind: Kind
    made_at: datetime
    changes: Sequence[Change]
    player: Guest | None = None
    by_host: bool = False
    undoes: int | None = None


@dataclass(frozen=True)
class Arrival:
    game: PastGame
    started_at: datetime
    time_zone: str | None
    log: Sequence[Logged]
    rematch: str | None = None
    """The uuid of a game further on in the file."""

    imported_as: str | None = None


class Founding(NamedTuple):
    id: str
    name: str | None
    founded_at: datetime


@dataclass(frozen=True)
class Contents:
    format: str
    games: Iterable[PastGame | Arrival]
    """Read one by one, so a fault further on is raised only when it is reached."""

    players: Sequence[tuple[Guest, list[str]]] = ()
    """With their former names."""

    group: Founding | None = None


def arrival(game: PastGame, zone: str | None, position: int, imported_as: str) -> Arrival:
    """A game that comes without a log gets one entry. Its position keeps a day's games in order."""
    clock = game.moment or datetime.combine(game.day, time(12))
    details = {PLACE: game.place, NOTE: game.note, ABANDONED: game.abandoned}
    cells = game.cells | {cell: value for cell, value in details.items() if value}
    changes = [Change(cell, None, value) for cell, value in cells.items()]
    log = [Logged(Kind.IMPORT, now(), changes)] if changes else []
    started_at = wall_time(clock, zone) + timedelta(microseconds=position)
    return Arrival(game, started_at, zone, log, imported_as=imported_as)
