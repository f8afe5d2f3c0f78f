"""Turning what a table enters into changes for the ledger."""

from collections.abc import Mapping

from companion.games.eden.board import read_roll
from companion.games.eden.cells import RESULT, die_cell, move_cell, read_result
from companion.games.eden.moves import Do, Move, read_move
from companion.games.eden.play import Play
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal


def enter_move(play: Play, position: int, move: Value) -> list[Change]:
    _check_move_allowed(play, position)
    return [Change(move_cell(position), None, read_move(move, play.players).value)]


def enter_roll(play: Play, cells: Mapping[Cell, Value], position: int, face: int) -> list[Change]:
    """Return the changes that record a die roll of `face` as move number `position`.

    The roll names no seat, so that a phone can send several turns in a row.
    """
    roll = read_roll(face)
    if not (made := _recorded_roll(play, cells, position)):
        return [Change(move_cell(position), None, play.move_for(roll).value)]
    if made.roll == roll:
        return []  # Another phone entered the same roll.
    # The cell is taken, so the ledger reports a conflict that shows both faces.
    return [Change(move_cell(position), None, Move(Do.ROLL, made.seat, roll).value)]


def roll_by_app(play: Play, cells: Mapping[Cell, Value], position: int, fresh: int) -> list[Change]:
    """Return the changes that record a roll of the app's own die as move number `position`.

    It shows the face `fresh`, unless the app has already rolled for this turn and that roll is
    reused.
    """
    made = _recorded_roll(play, cells, position)
    since = (cells[move_cell(later)]["do"] for later in range(position, play.moves + 1))
    choices = play.moves - play.rolls + bool(play.rolled) - sum(do == Do.ROLL for do in since)
    kept = cells.get(die := die_cell(position - choices))
    if not made:
        return [*enter_roll(play, cells, position, kept or fresh), Change(die, kept, kept or fresh)]
    if made.roll != kept:
        raise Refusal("eden_out_of_turn")
    return []  # Another phone asked for the same roll.


def take_back(play: Play, position: int, move: Value) -> list[Change]:
    """Return the change that erases a move. Saving it is refused unless that move is the latest."""
    _check_move_allowed(play, position)
    return [Change(move_cell(position), move, None)]


def enter_result(play: Play, was: Value, home: Value) -> list[Change]:
    """Return the change that saves each seat's tokens home, or erases them if `home` is None."""
    return [Change(RESULT, was, None if home is None else list(read_result(play, home)))]


def _recorded_roll(play: Play, cells: Mapping[Cell, Value], position: int) -> Move | None:
    """Return the roll already recorded as move `position`, or None if that move is due now.

    Refuse if no roll belongs at that position.
    """
    _check_move_allowed(play, position)
    if position == play.moves + 1 and play.rolled:
        raise Refusal("eden_choice_owed", seat=play.turn, roll=play.rolled)
    is_a_choice = cells.get(move_cell(position - 1), {}).get("do") == Do.ROLL
    if is_a_choice or position > play.moves + 1:
        raise Refusal("eden_out_of_turn")
    made = cells.get(move_cell(position))
    return read_move(made, play.players) if made else None


def _check_move_allowed(play: Play, position: int) -> None:
    """Refuse a move if the result was typed in, or if `position` is below 1."""
    if play.result:
        raise Refusal("eden_over")
    if position < 1:
        raise Refusal("eden_out_of_turn")
