"""Each game's forms, views and words. result.py serves games of which only the result is known."""

from companion.games.result import RESULT
from companion.web.games import result
from companion.web.games.eden import screen as eden
from companion.web.games.eons import screen as eons
from companion.web.games.eternity import screen as eternity
from companion.web.pad.screen import GameScreen, Screen

GAME_SCREENS: dict[str, GameScreen] = {
    "eternity": eternity.SCREEN,
    "eden": eden.SCREEN,
    "eons": eons.SCREEN,
}
SCREENS: dict[str, Screen] = {**GAME_SCREENS, RESULT: result.SCREEN}
