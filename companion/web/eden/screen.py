"""Jeu de l’Éden on the shared pages and in the API's state."""

from typing import Any

from flask_babel import gettext as _

from companion.games.eden.board import FACES
from companion.games.eden.cells import die_cell
from companion.games.eden.play import Play
from companion.web.eden import cell_words, drawing, words
from companion.web.eden.forms import EdenSetupForm
from companion.web.eden.refusals import REFUSALS
from companion.web.screen import GameScreen, Names


def _context(play: Play) -> dict[str, Any]:
    return {
        "play": play,
        "colours": play.options.colours,
        "faces": FACES,
        "next_die": die_cell(play.rolls + 1),
        "drawing": drawing,
        "words": words,
    }


def _as_json(play: Play, _names: Names) -> dict[str, Any]:
    rolled = None if play.finished else play.rolled
    return {
        "colours": play.options.colours[: play.players],
        "pot": play.pot,
        "first": play.opening.first,
        "turn": None if play.finished else play.turn,
        "roll": rolled,
        "movable": play.race.movable(rolled) if rolled else [],
        "tokens": [sorted(steps) for steps in play.race.tokens],
        "moves": play.moves,
    }


SCREEN = GameScreen(
    title=words.title,
    blurb=lambda: _("An old French race, with one die"),
    setup_form=EdenSetupForm,
    setup_template="eden/setup.html",
    mode=words.mode,
    modes=words.modes,
    feats=("margin", "streak"),
    rules_template="eden/rules.html",
    template="eden/pad.html",
    context=_context,
    as_json=_as_json,
    cell_name=cell_words.cell_name,
    cell_value=cell_words.cell_value,
    undo_label=lambda _cell: _("Undo my result"),
    refusals=REFUSALS,
)
