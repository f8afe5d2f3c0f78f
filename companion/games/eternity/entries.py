"""Turning what a table enters into changes for the ledger.

These checks hold at the moment of writing only. Replaying stored cells is more lenient,
since a correction can end a game before rounds that were rightly entered at the time.
"""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from companion.games.eternity.cells import apply, cell_of
from companion.games.eternity.pad import Pad
from companion.games.eternity.tally import Tally
from companion.games.game import Change, Value

Seen = TypeVar("Seen")
Wanted = TypeVar("Wanted")


class Edit(NamedTuple, Generic[Seen, Wanted]):
    was: Seen | None
    now: Wanted


def enter_round(
    pad: Pad,
    number: int,
    seats: Mapping[int, Edit[Tally, Tally]],
    last_trick: Edit[int, int | None] | None = None,
    anyway: bool = False,
) -> list[Change]:
    """Seats that come one by one are kept even if they clash. A whole round must be right."""
    _check_open(pad, number)
    changes = [
        Change(cell_of(number, "seat", seat), was and was._asdict(), now._asdict())
        for seat, (was, now) in sorted(seats.items())
    ]
    if last_trick:
        changes.append(Change(cell_of(number, "last_trick"), *last_trick))
    for change in changes:
        pad = apply(pad, change.cell, change.now)

    round = pad.round(number)
    if anyway and round.problem and round.excusable:
        excused = [tally._asdict() for tally in round.excused] or None
        entered = [tally._asdict() for tally in round.entered]
        changes.append(Change(cell_of(number, "anyway"), excused, entered))
    elif round.problem and len(seats) == pad.deal.players:
        raise round.problem
    return changes


def enter_move(pad: Pad, number: int, position: int, move: Value) -> list[Change]:
    _check_open(pad, number)
    return [Change(cell_of(number, "move", position), None, move)]


def take_back_move(number: int, position: int, move: Value) -> list[Change]:
    """Replay refuses this unless the move is the latest."""
    return [Change(cell_of(number, "move", position), move, None)]


def _check_open(pad: Pad, number: int) -> None:
    if refusal := pad.why_not_write(number):
        raise refusal
