"""The rules of each game: pure functions on frozen values, with the standard library only."""

from typing import Any

from companion.games.eden.game import EDEN
from companion.games.eons.game import EONS
from companion.games.eternity.game import ETERNITY
from companion.games.game import Game, Rules
from companion.games.result import RESULT, RESULT_ONLY

DEFAULT_GAME = "eternity"
"""The game to assume when none is named."""

GAMES: dict[str, Game[Any]] = {"eternity": ETERNITY, "eden": EDEN, "eons": EONS}

PLAYERS = sorted({count for game in GAMES.values() for count in game.players})
"""Every number of players that at least one game allows."""

RULES: dict[str, Rules[Any]] = {**GAMES, RESULT: RESULT_ONLY}
"""The rules that replay a table's cells: its game's, or RESULT_ONLY if only a result is known."""
