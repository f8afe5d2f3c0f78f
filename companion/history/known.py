"""Knowing a game that a group already has. docs/files.md gives the rules."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple, Self

from companion.history.past import PastGame
from companion.history.stored import past_game
from companion.store import listing
from companion.store.models import Table
from companion.store.names import name_key
from companion.store.tokens import digest


class Likeness(NamedTuple):
    """As text, this is a stored format."""

    result: str
    """A digest of the game, its day, and who scored and won what."""

    rounds: str
    """A digest of every round. Empty if only the result is known."""

    own_uuid: str
    """Not empty if it came with an identity of its own."""

    @classmethod
    def of(cls, game: PastGame, who: Sequence[str], own_uuid: bool) -> Self:
        standings = game.standings
        seats = enumerate(zip(who, standings.totals, strict=True))
        scores = [(name, total, seat in standings.winners) for seat, (name, total) in seats]
        lines = [
            (line.round, who[line.seat], line.tricks, line.trees, line.points)
            for line in game.lines
        ]
        result = _digest([game.game, str(game.day), *scores])
        return cls(result, _digest(lines) if lines else "", "uuid" if own_uuid else "")

    @classmethod
    def in_file(cls, game: PastGame) -> Self:
        return cls.of(game, [name_key(name) for name in game.names], bool(game.uuid))

    def __str__(self) -> str:
        return ":".join(self)

    def could_be(self, other: Self) -> bool:
        """Given the same result."""
        same_rounds = self.rounds == other.rounds or not (self.rounds and other.rounds)
        return same_rounds and not (self.own_uuid and other.own_uuid)


class KnownGames:
    """Each stored game stands for one game of the file at most, so twins in a file stay two."""

    def __init__(self, group_id: str | None) -> None:
        self._group_id = group_id
        self._uuids: set[str] = set()
        self._claimed: set[str] = set()
        self._by_day: defaultdict[date, list[str]] = defaultdict(list)
        self._alike: defaultdict[str, list[tuple[str, Likeness]]] = defaultdict(list)
        for table_id, uuid, day, imported_as in listing.identities(group_id) if group_id else ():
            self._uuids.add(uuid)
            self._by_day[day].append(table_id)
            if imported_as and imported_as.count(":") == len(Likeness._fields) - 1:
                self._note(uuid, Likeness(*imported_as.split(":")))

    def has(self, game: PastGame, player_ids: Sequence[str], in_file: Likeness) -> bool:
        if game.uuid in self._uuids:
            self._claimed.add(game.uuid)
            return True
        if game.uuid:
            self._uuids.add(game.uuid)
        if self._claim(in_file):
            return True
        self._read_day(game.day)
        return self._claim(Likeness.of(game, player_ids, bool(game.uuid)))

    def _claim(self, likeness: Likeness) -> bool:
        alike = self._alike.get(likeness.result, [])
        for position, (uuid, other) in enumerate(alike):
            if uuid not in self._claimed and likeness.could_be(other):
                self._claimed.add(uuid)
                del alike[position]
                return True
        return False

    def _read_day(self, day: date) -> None:
        """Its games as they stand now, with players by id, whatever they are called by now."""
        for table in listing.by_ids(self._by_day.pop(day, [])):
            player_ids = [seat.player_id for seat in table.seats]
            self._note(
                table.uuid, Likeness.of(past_game(table), player_ids, _came_with_uuid(table))
            )

    def _note(self, uuid: str, likeness: Likeness) -> None:
        self._alike[likeness.result].append((uuid, likeness))


def _came_with_uuid(table: Table) -> bool:
    return (table.imported_as or "").endswith(":uuid")


def _digest(parts: Iterable[object]) -> str:
    """In any order, since files differ on the order of seats."""
    return digest("\n".join(sorted(map(json.dumps, parts))))[:20]
