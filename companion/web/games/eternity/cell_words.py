"""The text for Eternity's cells and moves, in the log and on the Undo button."""

from collections.abc import Sequence

from flask_babel import gettext as _

from companion.games.eternity.cards import read_card
from companion.games.eternity.cells import split_cell
from companion.games.eternity.following import Play
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Cell, Change, Value
from companion.messages.formats import listed
from companion.messages.games.eternity_cards import suit_name
from companion.web.games.eternity.words import named, play_text, tally_text, trees


def cell_name(cell: Cell, names: Sequence[str]) -> str:
    """Return the game log's label, such as "Ann, round 2", for a stored value's key."""
    match split_cell(cell):
        case number, ["seat", seat]:
            return _("%(name)s, round %(round)s", name=names[int(seat)], round=number)
        case number, ["last_trick"]:
            return _("Last trick of round %(round)s", round=number)
        case number, _path:
            return _("Round %(round)s", round=number)


def cells_name(cells: Sequence[Cell], names: Sequence[str]) -> str:
    """Name what one entry changed, such as "round 2" or "round 2 for Ann and Bo"."""
    number, seats = _round_and_seats(cells)
    if len(seats) in (0, len(names)):
        return _("round %(round)s", round=number)
    return _("round %(round)s for %(names)s", round=number, names=named(seats, names))


def undo_label(pad: Pad, changes: Sequence[Change], names: Sequence[str]) -> str:
    """Return the Undo button's label, which says whether it erases a round or reverts a change."""
    number, seats = _round_and_seats([change.cell for change in changes])
    round = pad.round(number)
    had_values = round.tracking.completed or round.paper_points
    if had_values or not seats or any(change.was is not None for change in changes):
        return _("Undo my change to round %(round)s", round=number)
    if len(seats) == len(round.entered):
        return _("Erase round %(round)s", round=number)
    return _("Erase round %(round)s for %(names)s", round=number, names=named(seats, names))


def _round_and_seats(cells: Sequence[Cell]) -> tuple[int, list[int]]:
    """Return the round number and the seats named in keys such as ``round/2/seat/3``.

    The keys are those of one log entry, which never spans two rounds.
    """
    numbers, paths = zip(*map(split_cell, cells), strict=True)
    return numbers[0], [int(path[1]) for path in paths if path[0] == "seat"]


def cell_value(pad: Pad, cell: Cell, value: Value, names: Sequence[str]) -> str:
    """Describe a stored value of Eternity, such as a player's tricks and trees, for the log."""
    number, path = split_cell(cell)
    match path[0]:
        case "seat":
            return tally_text(Tally(**value))
        case "last_trick":
            return str(names[value])
        case "anyway":
            return _("recorded anyway, although these trees are impossible")
        case "disputed":
            return _("the numbers entered differ from the app’s count of the play")
        case "points":
            scores = (
                _("%(name)s %(points)s", name=name, points=points)
                for name, points in zip(names, value, strict=True)
            )
            return _("points copied from a paper score sheet: %(scores)s", scores=listed(scores))
        case _:
            return _describe_move(pad.round(number), value, names)


def _describe_move(round: Round, move: Value, names: Sequence[str]) -> str:
    """Describe a move for the log, without naming a card that the round still hides."""
    match move:
        case {"do": "board", "suit": suit}:
            return _("One %(suit)s card was added to the trump board", suit=suit_name(suit))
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
            return _("Past tricks were shown or hidden")
        case _:
            return _("Stop following tricks")
