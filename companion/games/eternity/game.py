"""Eternity's cells, and how each changes the pad. Names and values are the stored format.

- ``round/N/seat/S``: ``{"tricks": 4, "trees": 3}``
- ``round/N/last_trick``: the seat that won it
- ``round/N/anyway``: every seat's tally, as it was when recorded anyway
- ``round/N/move/M``: the round's Mth tracked move, from 1
"""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.eternity.deal import deal_for
from companion.games.eternity.faults import check_range
from companion.games.eternity.options import read_options
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Cell, Game, Value
from companion.games.refusal import Malformed, Refusal


def cell_of(number: int, *path: str | int) -> Cell:
    return "/".join(map(str, ("round", number, *path)))


def split_cell(cell: Cell) -> tuple[int, list[str]]:
    """The round's number and the rest of the path."""
    _, number, *path = cell.split("/")
    return int(number), path


def start(players: int, options: Mapping[str, Value]) -> Pad:
    return Pad(deal_for(players), read_options(options))


def apply(pad: Pad, cell: Cell, value: Value) -> Pad:
    number, path = split_cell(cell)
    return pad.with_round(_fill(pad.round(number), path, value))


def filled_in(pad: Pad) -> dict[Cell, Value]:
    cells: dict[Cell, Value] = {}
    for round in pad.rounds:
        if tricks := round.tracking.completed:
            cells[cell_of(round.number, "last_trick")] = tricks.played[-1].winner
            for seat, tally in enumerate(tricks.tallies):
                cells[cell_of(round.number, "seat", seat)] = tally._asdict()
    return cells


def _fill(round: Round, path: list[str], value: Value) -> Round:
    match path:
        case ["seat", number]:
            seat, tally = int(number), Tally(**value)
            check_range(round.deal, seat, tally)
            return replace(round, typed=(*round.typed[:seat], tally, *round.typed[seat + 1 :]))
        case ["last_trick"]:
            if value is not None:
                round.deal.check_seat(value)
            return replace(round, typed_last_trick=value)
        case ["anyway"]:
            return replace(round, excused=tuple(Tally(**tally) for tally in value))
        case ["move", position]:
            if int(position) != len(round.tracking.moves) + 1:
                raise Refusal("move_out_of_turn", round=round.number, position=int(position))
            return replace(round, tracking=round.tracking.play(value))
    raise Malformed("unknown_move")


ETERNITY = Game(
    title="Eternity",
    other_titles=("エタニティ",),
    bgg_id=206471,
    start=start,
    apply=apply,
    standings=lambda pad: pad.standings,
    filled_in=filled_in,
    scored_rounds=lambda pad: pad.scored_rounds,
    mode=lambda options: "race" if options.get("target") else "classic",
)
