"""What the shared pages need to show Jeu de l’Éden."""

from typing import Any

from flask_babel import gettext as _

from companion.games.eden.board import FACES
from companion.games.eden.cells import die_cell
from companion.games.eden.play import Play
from companion.web.games.eden import drawing, words
from companion.web.games.eden.forms import EdenSetupForm
from companion.web.pad.screen import GameScreen, result_undo_label


def _context(play: Play) -> dict[str, Any]:
    """Return the variables for Éden's templates."""
    return {
        "play": play,
        "colours": play.options.colours,
        "faces": FACES,
        "next_die": die_cell(play.rolls + 1),
        "drawing": drawing,
        "words": words,
    }


SCREEN = GameScreen(
    title=words.title,
    blurb=lambda: _("An old French race game, played with one die"),
    setup_form=EdenSetupForm,
    mode=words.mode,
    modes=words.modes,
    options_in_words=words.options,
    record_kinds=("margin", "streak"),
    templates="games/eden",
    context=_context,
    cell_name=words.cell_name,
    cell_value=words.cell_value,
    undo_label=result_undo_label,
)
