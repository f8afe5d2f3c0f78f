"""The screen of each game in companion.games."""

from flask_babel import gettext as _

from companion.games.result import RESULT
from companion.store.derived import UNKNOWN_MODE
from companion.store.models import Table
from companion.web.eden.screen import SCREEN as EDEN
from companion.web.eons.screen import SCREEN as EONS
from companion.web.eternity.screen import SCREEN as ETERNITY
from companion.web.result.screen import SCREEN as RESULT_ONLY
from companion.web.screen import GameScreen, Screen

GAME_SCREENS: dict[str, GameScreen] = {"eternity": ETERNITY, "eden": EDEN, "eons": EONS}
SCREENS: dict[str, Screen] = {**GAME_SCREENS, RESULT: RESULT_ONLY}


def modes_of(game: str) -> dict[str, str]:
    return {**GAME_SCREENS[game].modes(), UNKNOWN_MODE: _("Result only")}


def caption(table: Table) -> str:
    """What is played there, in a few words."""
    screen = GAME_SCREENS[table.game]
    if table.mode == UNKNOWN_MODE:
        return _("%(game)s, result only", game=screen.title())
    return screen.mode(table.options)
