"""Which of a group's players a file means."""

from collections.abc import Callable, Sequence

from companion.games.refusal import Refusal
from companion.history.past import Guest, PastGame
from companion.store.models import Player
from companion.store.names import name_key
from companion.store.staging import Row
from companion.store.tokens import new_id, new_uuid


class Roster:
    def __init__(self, players: Sequence[Player], welcome: Callable[[Row], None]) -> None:
        self.newcomers: list[str] = []
        self._welcome = welcome
        self._by_uuid: dict[str | None, str] = {player.uuid: player.id for player in players}
        self._by_key = {key: player.id for player in players for key in player.former_keys}
        self._by_key |= {player.key: player.id for player in players}

    def id_of(self, guest: Guest, former_keys: Sequence[str] = ()) -> str:
        """By uuid, name or former name. Anybody else is a new player."""
        if known := self._by_uuid.get(guest.uuid) or self._by_key.get(key := name_key(guest.name)):
            return known
        row = {"id": new_id(), "uuid": guest.uuid or new_uuid(), "name": guest.name, "key": key}
        self._by_uuid[row["uuid"]] = self._by_key[key] = row["id"]
        self.newcomers.append(guest.name)
        self._welcome(row | {"former_keys": list(former_keys)})
        return row["id"]

    def seat(self, game: PastGame) -> list[str]:
        ids = [self.id_of(guest) for guest in game.seats]
        first_names: dict[str, str] = {}
        for player_id, name in zip(ids, game.names, strict=True):
            if name_key(first := first_names.setdefault(player_id, name)) != name_key(name):
                raise Refusal("one_player_twice", name=first, other=name, day=game.day)
        return ids
