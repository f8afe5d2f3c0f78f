"""Cells and moves in words, for the log."""

from collections.abc import Sequence

from flask_babel import gettext as _

from companion.games.eternity.cards import read_card
from companion.games.eternity.cells import split_cell
from companion.games.eternity.following import Play
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Cell, Value
from companion.messages.formats import listed
from companion.messages.games.eternity_cards import suit_name
from companion.web.games.eternity.words import play_text, tally_text, trees


def cell_name(cell: Cell, names: Sequence[str]) -> str:
    match split_cell(cell):
        case number, ["seat", seat]:
            return _("%(name)s, round %(round)s", name=names[int(seat)], round=number)
        case number, ["last_trick"]:
            return _("Last trick of round %(round)s", round=number)
        case number, _path:
            return _("Round %(round)s", round=number)


def undo_label(cell: Cell) -> str:
    return _("Undo my round %(round)s", round=split_cell(cell)[0])


def cell_value(pad: Pad, cell: Cell, value: Value, names: Sequence[str]) -> str:
    number, path = split_cell(cell)
    match path[0]:
        case "seat":
            return tally_text(Tally(**value))
        case "last_trick":
            return str(names[value])
        case "anyway":
            return _("impossible trees, recorded anyway")
        case "points":
            scores = (
                _("%(name)s %(points)s", name=name, points=points)
                for name, points in zip(names, value, strict=True)
            )
            return _("points from paper: %(scores)s", scores=listed(scores))
        case _:
            return _move(pad.round(number), value, names)


def _move(round: Round, move: Value, names: Sequence[str]) -> str:
    match move:
        case {"do": "board", "suit": suit}:
            return _("%(suit)s joined the trump board", suit=suit_name(suit))
        case {"do": "lead" | "lead_cards", "seat": seat}:
            return _("%(name)s led the first trick", name=names[seat])
        case {"do": "pledge", "seat": seat, "suit": suit, "trees": count}:
            return _(
                "%(name)s pledged %(suit)s for %(trees)s",
                name=names[seat],
                suit=suit_name(suit),
                trees=trees(count),
            )
        case {"do": "win", "seat": seat}:
            return _("%(name)s won the trick", name=names[seat])
        case {"do": "card", "seat": seat, "card": card, "pledge": pledge}:
            if round.hides(read_card(card)):
                return _("%(name)s played a card", name=names[seat])
            return play_text(Play(seat, read_card(card), pledge), names)
        case {"do": "look_back"}:
            return _("Looking back at tricks was switched on or off")
        case _:
            return _("Back to plain entry")
