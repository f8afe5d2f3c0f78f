"""Cells in words, for the log."""

from flask_babel import gettext as _

from companion.games.eden.cells import RESULT
from companion.games.eden.moves import read_move
from companion.games.eden.play import Play
from companion.games.game import Cell, Value
from companion.web.eden.words import move_text
from companion.web.formats import listed
from companion.web.screen import Names


def cell_name(cell: Cell, _names: Names) -> str:
    match cell.split("/"):
        case ["move", number]:
            return _("Move no. %(number)s", number=number)
        case ["die", _number]:
            return _("The app’s die")
    return _("Tokens in Eden")


def cell_value(play: Play, cell: Cell, value: Value, names: Names) -> str:
    if cell == RESULT:
        seats = zip(names, value, strict=True)
        return listed(_("%(name)s %(score)s", name=name, score=home) for name, home in seats)
    if cell.startswith("die/"):
        return str(value)
    return move_text(read_move(value, play.players), names)
