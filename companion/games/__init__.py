"""Private. The rules of each game: pure functions on frozen values, standard library only."""

from typing import Any

from companion.games.eternity.game import ETERNITY
from companion.games.game import Game

GAMES: dict[str, Game[Any]] = {"eternity": ETERNITY}
