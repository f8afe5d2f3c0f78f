"""The screen of each game in companion.games."""

from companion.web.eternity.screen import SCREEN as ETERNITY
from companion.web.screen import Screen

SCREENS: dict[str, Screen] = {"eternity": ETERNITY}
