"""Deciding whether two games are the same, for imports, merges and games added by hand.

docs/files.md gives the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time

from companion.exchange.fingerprint import Fingerprint
from companion.exchange.past_game import PastGame, as_past_game
from companion.store.dates import to_local_time
from companion.store.ledger.history import listing
from companion.store.ledger.tables import details


class KnownGames:
    """Some stored games, indexed to find the duplicates of them in a file or among other games.

    Each stored game matches at most one game in the file, so two identical games there stay two.
    """

    def __init__(self, stored: Iterable[listing.Identity]) -> None:
        self.differing = 0
        """How many games matched although the group has another date or result for them."""

        self._in_file: set[str | None] = set()
        self._claimed: set[str] = set()
        self._results: dict[str, str | None] = {}
        self._unread: defaultdict[date, list[str]] = defaultdict(list)
        self._started: defaultdict[time, list[str]] = defaultdict(list)
        self._alike: defaultdict[str, list[tuple[str, Fingerprint]]] = defaultdict(list)
        for table in stored:
            self._results[table.uuid] = None
            self._unread[table.played_on].append(table.id)
            if table.imported_as:
                self._index_game(table.uuid, Fingerprint.from_text(table.imported_as))
            if not table.imported_as or table.version > 1:
                started = _to_the_second(to_local_time(table.started_at, table.time_zone))
                self._started[started].append(table.id)

    def same_as(
        self, game: PastGame, player_ids: Sequence[str], in_file: Fingerprint
    ) -> str | None:
        """Return the uuid of the stored game that this game duplicates, if any, and claim it.

        A game whose uuid came earlier in the file is a duplicate too.
        """
        if game.uuid and game.uuid in self._in_file:
            return game.uuid
        self._in_file.add(game.uuid)
        self._index_day(game.day)
        by_ids = in_file.with_scores_of(game, player_ids)
        uuid = game.uuid if game.uuid in self._results else None
        uuid = (
            uuid
            or self._match_fingerprint(by_ids)
            or self._match_fingerprint(in_file)
            or self._match_start_time(game, player_ids)
        )
        if uuid:
            self._claimed.add(uuid)
            self.differing += self._results[uuid] != by_ids.result
        return uuid

    def _match_fingerprint(self, fingerprint: Fingerprint) -> str | None:
        """Return the uuid of a stored game with this fingerprint that is not yet matched, or None.

        That game is removed from the index.
        """
        alike = self._alike.get(fingerprint.result, [])
        for position, (uuid, other) in enumerate(alike):
            if uuid not in self._claimed and fingerprint.is_compatible(other):
                del alike[position]
                return uuid
        return None

    def _match_start_time(self, game: PastGame, player_ids: Sequence[str]) -> str | None:
        """Return the uuid of a not yet matched stored game with the same start time and players.

        This finds a game that was exported to a spreadsheet and then finished or corrected here.
        """
        if game.uuid or not game.moment:
            return None
        for table in listing.by_ids(self._started.get(_to_the_second(game.moment), [])):
            same_players = set(table.player_ids) == set(player_ids)
            free = table.game == game.game and table.uuid not in self._claimed
            if same_players and free and game.day in details.every_day_of(table):
                return table.uuid
        return None

    def _index_day(self, day: date) -> None:
        """Index the stored games of one day as they stand now, unless that is already done.

        Their players are identified by id, so that a rename makes no difference.
        """
        for table in listing.by_ids(self._unread.pop(day, [])):
            player_ids = table.player_ids
            fingerprint = Fingerprint.from_text(table.imported_as).with_scores_of(
                as_past_game(table), player_ids
            )
            self._results[table.uuid] = fingerprint.result
            self._index_game(table.uuid, fingerprint)

    def _index_game(self, uuid: str, fingerprint: Fingerprint) -> None:
        self._alike[fingerprint.result].append((uuid, fingerprint))


def _to_the_second(clock: datetime) -> time:
    """Return the time of day in whole seconds, which a game keeps if it is given another date."""
    return clock.time().replace(microsecond=0)
