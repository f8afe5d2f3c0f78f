"""Finished games as a file for BG Stats to import."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from typing import Any
from uuid import UUID, uuid5

from companion.exchange.past_game import PastGame, Person
from companion.exchange.scores import write_score
from companion.games import GAMES

Record = dict[str, Any]

CUT_SHORT = "[cut short]"
"""The mark at the start of the comments of a game that ended early. We know of no field for it."""

DATE_FORMAT = "%Y-%m-%d %H:%M:%S"
_NAMESPACE = UUID("5b0f0c0e-6d0b-4a53-9a57-0f1b8f3c7e21")
"""Games and places have no uuid of their own, so theirs are made from their names."""


def moment_of(game: PastGame) -> datetime:
    """Return when the game was played, assuming noon if only the day is known."""
    return game.moment or datetime.combine(game.day, time(12))


def comments(game: PastGame) -> str:
    """Return the game's note, preceded by CUT_SHORT if the game ended early."""
    return f"{CUT_SHORT}\n{game.note}".strip() if game.standings.cut_short else game.note


def write(games: Iterable[PastGame]) -> Iterator[bytes]:
    """Yield a BG Stats file of the finished games, in chunks.

    The plays come first, so that they need not be kept until the last player is known.
    """
    index = _Index()
    yield b'{"plays": ['
    finished = (game for game in games if game.standings.finished and not game.abandoned)
    for number, game in enumerate(finished):
        yield (b",\n" if number else b"\n") + _encoded(index.play(game))
    yield b"\n]"
    for field, value in index.tables().items():
        yield b",\n" + _encoded(field) + b": " + _encoded(value)
    yield b"}\n"


class _Index:
    """The games, players and places that plays refer to."""

    def __init__(self) -> None:
        self.games: dict[str, Record] = {}
        self.players: dict[str, Record] = {}
        self.locations: dict[str, Record] = {}

    def play(self, game: PastGame) -> Record:
        """Return a game as a BG Stats play, and index the game, players and place it refers to."""
        played, standings = f"{moment_of(game):{DATE_FORMAT}}", game.standings
        players = [
            self._player(person, seat in game.guests, played)
            for seat, person in enumerate(game.seats)
        ]
        seats_taken = Counter(player["id"] for player in players)
        for player in players:
            player["isAnonymous"] |= seats_taken[player["id"]] > 1
        place = {"locationRefId": self._location(game.place, played)["id"]} if game.place else {}
        return {
            "uuid": game.uuid,
            "gameRefId": self._game(game.game, played)["id"],
            "playDate": played,
            "entryDate": played,
            "modificationDate": played,
            "durationMin": 0,
            "ignored": game.ignored,
            "manualWinner": True,
            "usesTeams": False,
            "rounds": len(game.scored_rounds),
            "scoringSetting": 1,
            "bggId": 0,
            "rating": 0,
            "expansionPlays": [],
            "playerScores": [
                {
                    "playerRefId": player["id"],
                    "score": write_score(standings.totals[seat]),
                    "winner": seat in standings.winners,
                    "rank": standings.ranks[seat],
                    "seatOrder": game.playing_order.index(seat) + 1,
                    "newPlayer": False,
                    "startPlayer": False,
                }
                for seat, player in enumerate(players)
            ],
            "comments": comments(game),
            **place,
        }

    def tables(self) -> Record:
        """Return the file's top-level fields other than the plays."""
        named = (player["id"] for player in self.players.values() if not player["isAnonymous"])
        return {
            "games": list(self.games.values()),
            "players": list(self.players.values()),
            "locations": list(self.locations.values()),
            "userInfo": {"meRefId": next(named, 0)},
        }

    def _game(self, key: str, played: str) -> Record:
        game = GAMES[key]
        fields = {
            "name": game.title,
            "bggId": game.bgg_id or 0,
            "bggName": game.title,
            "highestWins": True,
            "noPoints": False,
            "cooperative": False,
            "usesTeams": False,
            "isBaseGame": 1,
            "isExpansion": 0,
        }
        return _row(self.games, _derived_uuid("game", key), played, fields)

    def _player(self, person: Person, guest: bool, played: str) -> Record:
        """Return a player's record, adding it if it is new.

        A guest gets a separate record, since the same person may be ranked in other games.
        """
        uuid = person.uuid or _derived_uuid("player", person.name)
        uuid = _derived_uuid("guest", uuid) if guest else uuid
        return _row(self.players, uuid, played, {"name": person.name, "isAnonymous": guest})

    def _location(self, place: str, played: str) -> Record:
        return _row(self.locations, _derived_uuid("place", place), played, {"name": place})


def _row(table: dict[str, Record], uuid: str, played: str, fields: Record) -> Record:
    """Return the record with this uuid, adding it to `table` with the next id if it is new."""
    row = {"id": len(table) + 1, "uuid": uuid, **fields, "modificationDate": played}
    return table.setdefault(uuid, row)


def _derived_uuid(kind: str, name: str) -> str:
    return str(uuid5(_NAMESPACE, f"{kind}/{name}"))


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
