"""Turning what a table enters into changes for the ledger.

These checks hold at the moment of writing only. Replaying stored cells is more lenient,
since a correction can end a game before rounds that were rightly entered at the time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from companion.games.eternity.cells import apply_or_erase, cell_of
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Change, Value
from companion.games.refusal import Refusal

Seen = TypeVar("Seen")
Wanted = TypeVar("Wanted", covariant=True)


class Edit(NamedTuple, Generic[Seen, Wanted]):
    """The value that a phone saw in a cell, and the value that it wants there."""

    was: Seen | None
    now: Wanted


def enter_round(
    pad: Pad,
    number: int,
    seats: Mapping[int, Edit[Tally, Tally | None]],
    last_trick: Edit[int, int | None] | None = None,
    anyway: bool = False,
) -> list[Change]:
    """Return the changes that save these players' tricks and trees in round `number`.

    A seat whose new value is None is erased. Seats saved one by one are kept even if the round is
    then impossible. A whole round is refused if it is impossible, unless `anyway` is set and only
    its trees are at fault.
    """
    _check_open(pad, number)
    if pad.cut_after and any(edit.now is None for edit in seats.values()):
        raise Refusal("cut_short")  # The round would stop counting, and could not be filled again.
    changes = [
        Change(cell_of(number, "seat", seat), was and was._asdict(), now and now._asdict())
        for seat, (was, now) in sorted(seats.items())
    ]
    if last_trick:
        changes.append(Change(cell_of(number, "last_trick"), *last_trick))
    for change in changes:
        pad = apply_or_erase(pad, change.cell, change.now)

    round = pad.round(number)
    if anyway and round.problem and round.excusable:
        changes.append(
            Change(cell_of(number, "anyway"), _stored(round.excused), _stored(round.entered))
        )
    elif round.problem and len(seats) == pad.deal.players:
        raise round.problem
    return changes


def enter_move(pad: Pad, number: int, position: int, move: Value) -> list[Change]:
    """Return the changes that record a move, such as a trick won, at `position` in round `number`.

    If the moves then contradict tricks and trees typed earlier, the changes also record that.
    """
    _check_open(pad, number)
    round = pad.round(number)
    moves, tricks = [move], round.tracking.in_play
    if not (tricks and position == len(round.tracking.moves) + 1):
        return [Change(cell_of(number, "move", position), None, move)]
    if move == {"do": "stop"}:  # A pledge still joins the board, though its trick is not followed.
        moves += [{"do": "board", "suit": pledge.suit.value} for pledge in tricks.pledges]
    changes = [
        Change(cell_of(number, "move", place), None, made)
        for place, made in enumerate(moves, position)
    ]
    after = replace(round, tracking=round.tracking.play(move), typed_before_tracking=round.typed)
    return [*changes, _dispute(round, round.typed)] if after.disputed else changes


def keep_typed(pad: Pad, number: int) -> list[Change]:
    """Return the change that keeps a round's typed tricks and trees, though its moves disagree."""
    return [_dispute(pad.round(number), ())]


def take_back_move(number: int, position: int, move: Value) -> list[Change]:
    """Return the change that erases a move. Saving it is refused unless that move is the latest."""
    return [Change(cell_of(number, "move", position), move, None)]


def _dispute(round: Round, typed: Sequence[Tally | None]) -> Change:
    """Return the change that flags typed tricks and trees as contradicting the recorded moves.

    An empty `typed` clears the flag.
    """
    return Change(
        cell_of(round.number, "disputed"), _stored(round.typed_before_tracking), _stored(typed)
    )


def _stored(tallies: Sequence[Tally | None]) -> Value:
    """Return each seat's tricks and trees as JSON for storing, or None for an empty sequence."""
    return [tally and tally._asdict() for tally in tallies] or None


def _check_open(pad: Pad, number: int) -> None:
    """Refuse unless round `number` may be written."""
    if refusal := pad.why_not_write(number):
        raise refusal
