"""Eternity's cells, and how each changes the pad. Names and values are the stored format.

- ``round/N/seat/S``: ``{"tricks": 4, "trees": 3}``
- ``round/N/last_trick``: the seat that won it
- ``round/N/anyway``: every seat's tally, as it was when recorded anyway
- ``round/N/disputed``: every seat's typed tally or null, when tracking came to another result
- ``round/N/points``: every seat's points, from an old score sheet without tricks and trees
- ``round/N/move/M``: the round's Mth tracked move, from 1
"""

from dataclasses import replace

from companion.games import shapes
from companion.games.eternity.deal import DEALS, Deal
from companion.games.eternity.faults import check_range
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Cell, Value
from companion.games.refusal import Malformed, Refusal

MOST_POINTS = max(deal.tricks for deal in DEALS.values()) + max(CLASSIC_BONUSES)
"""The most that any round can score. Points from an old score sheet are trusted up to this."""


def cell_of(number: int, *path: str | int) -> Cell:
    """Return the key of a stored value in round `number`, such as ``round/2/seat/3``."""
    return "/".join(map(str, ("round", number, *path)))


def split_cell(cell: Cell) -> tuple[int, list[str]]:
    """Split a key such as ``round/2/seat/3`` into the round's number and the rest of the path."""
    match cell.split("/"):
        case ["round", number, *path]:
            return _number(number), path
    raise Malformed("unknown_cell")


def apply(pad: Pad, cell: Cell, value: Value) -> Pad:
    """Validate one stored value, whose key is `cell`, and return the score pad with it applied."""
    number, path = split_cell(cell)
    if not 1 <= number <= pad.most_rounds:
        raise Refusal("no_such_round", round=number)
    return pad.with_round(_fill(pad.round(number), path, value))


def apply_or_erase(pad: Pad, cell: Cell, value: Value) -> Pad:
    """Return the score pad with one value applied, where None erases a seat's tricks and trees.

    Replaying a game uses `apply`, which refuses that, since no stored value is None.
    """
    match split_cell(cell), value:
        case (number, ["seat", seat]), None:
            return pad.with_round(_with_typed_tally(pad.round(number), int(seat), None))
    return apply(pad, cell, value)


def tracked_cells(pad: Pad) -> dict[Cell, Value]:
    """Return the results of the rounds that were recorded trick by trick to their end, by key.

    They are each seat's tricks and trees, and who won the last trick.
    """
    cells: dict[Cell, Value] = {}
    for round in pad.rounds:
        if tricks := round.tracking.completed:
            cells[cell_of(round.number, "last_trick")] = tricks.played[-1].winner
            for seat, tally in enumerate(tricks.tallies):
                cells[cell_of(round.number, "seat", seat)] = tally._asdict()
    return cells


def revoking_moves(pad: Pad) -> list[Cell]:
    """Return the keys of the moves whose card turned out not to follow suit or trump as it must."""
    return [
        cell_of(round.number, "move", position)
        for round in pad.rounds
        for revoke in round.revokes
        for position, move in enumerate(round.tracking.moves, 1)
        if move.get("card") == str(revoke.details["card"])
    ]


def check_points(seat: int, points: int) -> int:
    if not 0 <= points <= MOST_POINTS:
        raise Refusal("points_range", seat=seat, most=MOST_POINTS)
    return points


def _fill(round: Round, path: list[str], value: Value) -> Round:
    """Validate `value`, and return the round with it set in the field that `path` names."""
    deal = round.deal
    match path:
        case ["seat", number]:
            seat = _number(number)
            return _with_typed_tally(round, seat, _read_tally(deal, seat, value))
        case ["last_trick"]:
            if value is not None:
                deal.check_seat(shapes.whole_number(value, "last_trick"))
            return replace(round, typed_last_trick=value)
        case ["anyway"]:
            tallies = (_read_tally(deal, seat, tally) for seat, tally in _by_seat(deal, value))
            return replace(round, excused=tuple(tallies))
        case ["disputed"]:
            early = (
                None if tally is None else _read_tally(deal, seat, tally)
                for seat, tally in _by_seat(deal, value)
            )
            return replace(round, typed_before_tracking=tuple(early))
        case ["points"]:
            points = (
                check_points(seat, shapes.whole_number(points, "points"))
                for seat, points in _by_seat(deal, value)
            )
            return replace(round, paper_points=tuple(points))
        case ["move", number]:
            if (position := _number(number)) != len(round.tracking.moves) + 1:
                raise Refusal("move_out_of_turn", round=round.number, position=position)
            return replace(round, tracking=round.tracking.play(value))
    raise Malformed("unknown_cell")


def _with_typed_tally(round: Round, seat: int, tally: Tally | None) -> Round:
    return replace(round, typed=(*round.typed[:seat], tally, *round.typed[seat + 1 :]))


def _number(part: str) -> int:
    """Parse a number in a cell's name. Only one spelling is valid, so no cell has two names."""
    try:
        if str(number := int(part)) == part:
            return number
    except ValueError:
        pass
    raise Malformed("unknown_cell")


def _read_tally(deal: Deal, seat: int, value: Value) -> Tally:
    if shapes.mapping(value, "seat").keys() != {"tricks", "trees"}:
        raise Malformed("unknown_cell")
    tally = Tally(
        shapes.whole_number(value["tricks"], "tricks"), shapes.whole_number(value["trees"], "trees")
    )
    check_range(deal, seat, tally)
    return tally


def _by_seat(deal: Deal, value: Value) -> list[tuple[int, Value]]:
    """Validate a list that has one value for each seat, and return its (seat, value) pairs."""
    if not isinstance(value, list) or len(value) != deal.players:
        raise Malformed("unknown_cell")
    return list(enumerate(value))
