"""The rules of each game: pure functions on frozen values, with the standard library only."""

from typing import Any

from companion.games.eden.game import EDEN
from companion.games.eons.game import EONS
from companion.games.eternity.game import ETERNITY
from companion.games.game import Game, Rules
from companion.games.result import RESULT, RESULT_ONLY

DEFAULT_GAME = "eternity"
"""The game that is meant where none is named."""

GAMES: dict[str, Game[Any]] = {"eternity": ETERNITY, "eden": EDEN, "eons": EONS}

PLAYERS = sorted({count for game in GAMES.values() for count in game.players})
"""How many can sit down to some game."""

RULES: dict[str, Rules[Any]] = {**GAMES, RESULT: RESULT_ONLY}
"""What can read a table's cells: its game, unless only its result is known."""
