"""Matching the players in a file to a group's players."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from companion.exchange.limits import MOST_PAIRS, MOST_PLAYERS
from companion.exchange.past_game import PastGame, Person
from companion.games.refusal import Refusal
from companion.store.db.models import Player
from companion.store.errors import TooLarge
from companion.store.groups.colours import least_used
from companion.store.names import name_key
from companion.store.tokens import new_id, new_uuid


class Roster:
    def __init__(self, players: Sequence[Player], add: Callable[[Player], None]) -> None:
        self.newcomers: list[str] = []
        self._add, self._colours = add, least_used(player.colour for player in players)
        self._pairs: set[tuple[str, str]] = set()
        self._by_uuid: dict[str | None, str] = {player.uuid: player.id for player in players}
        self._by_key = {key: player.id for player in players for key in player.former_keys}
        self._by_key |= {player.key: player.id for player in players}

    def take_as_known(self, players: Mapping[str, str]) -> list[tuple[str, str]]:
        """Let each name find the player with this id.

        Return the pairs of id and key that now do.
        """
        known = set(self._by_key.values())
        keys = {name_key(name): id for name, id in players.items() if id in known}
        self._by_key |= keys
        return [(id, key) for key, id in keys.items()]

    def id_of(self, person: Person, former_keys: Sequence[str] = (), hidden: bool = False) -> str:
        """Return the id of the player with this uuid, name or former name, or add a new player."""
        if known := self._by_uuid.get(person.uuid) or self._by_key.get(
            key := name_key(person.name)
        ):
            return known
        if len(self.newcomers) >= MOST_PLAYERS:
            raise TooLarge("too_many_new_players", most=MOST_PLAYERS)
        player = Player(id=new_id(), uuid=person.uuid or new_uuid(), name=person.name, key=key)
        player.former_keys, player.hidden = list(former_keys), hidden
        player.colour = next(self._colours)
        self._by_uuid[player.uuid] = self._by_key[key] = player.id
        self.newcomers.append(person.name)
        self._add(player)
        return player.id

    def seat(self, game: PastGame) -> list[str]:
        """Return the player id for each seat of a game, adding any new players.

        Refuse if two different names are the same player, or if too many pairs of players have met.
        """
        ids = [self.id_of(person) for person in game.seats]
        first_names: dict[str, str] = {}
        for player_id, name in zip(ids, game.names, strict=True):
            if name_key(first := first_names.setdefault(player_id, name)) != name_key(name):
                raise Refusal("one_player_twice", name=first, other=name, day=game.day)
        self._pairs.update(combinations(sorted(first_names), 2))
        if len(self._pairs) > MOST_PAIRS:
            raise TooLarge("too_many_pairs", most=MOST_PAIRS)
        return ids
