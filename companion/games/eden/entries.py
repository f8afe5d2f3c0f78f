"""Turning what a table enters into changes for the ledger."""

from collections.abc import Mapping

from companion.games.eden.board import read_roll
from companion.games.eden.cells import RESULT, die_cell, move_cell, read_result
from companion.games.eden.moves import Do, Move, read_move
from companion.games.eden.play import Play
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal


def enter_move(play: Play, position: int, move: Value) -> list[Change]:
    _check_on_the_board(play, position)
    return [Change(move_cell(position), None, read_move(move, play.players).value)]


def enter_roll(play: Play, cells: Mapping[Cell, Value], position: int, face: int) -> list[Change]:
    """A face says nothing of whose it is, so a phone can send several turns in a row."""
    roll = read_roll(face)
    if not (made := _roll_made(play, cells, position)):
        return [Change(move_cell(position), None, play.move_for(roll).value)]
    if made.roll == roll:
        return []  # Another phone entered the same roll.
    # The ledger tells this as a clash, with both faces.
    return [Change(move_cell(position), None, Move(Do.ROLL, made.seat, roll).value)]


def roll_by_app(play: Play, cells: Mapping[Cell, Value], position: int, fresh: int) -> list[Change]:
    """The roll is `fresh` unless the app has rolled for this turn before."""
    made = _roll_made(play, cells, position)
    since = (cells[move_cell(later)]["do"] for later in range(position, play.moves + 1))
    choices = play.moves - play.rolls + bool(play.rolled) - sum(do == Do.ROLL for do in since)
    kept = cells.get(die := die_cell(position - choices))
    if not made:
        return [*enter_roll(play, cells, position, kept or fresh), Change(die, kept, kept or fresh)]
    if made.roll != kept:
        raise Refusal("eden_out_of_turn")
    return []  # Another phone asked for the same roll.


def take_back(play: Play, position: int, move: Value) -> list[Change]:
    """Replay refuses this unless the move is the latest."""
    _check_on_the_board(play, position)
    return [Change(move_cell(position), move, None)]


def enter_result(play: Play, was: Value, home: Value) -> list[Change]:
    """None takes the result away again."""
    return [Change(RESULT, was, None if home is None else list(read_result(play, home)))]


def _roll_made(play: Play, cells: Mapping[Cell, Value], position: int) -> Move | None:
    """The roll that has that number, or None if it is the one that is due."""
    _check_on_the_board(play, position)
    if position == play.moves + 1 and play.rolled:
        raise Refusal("eden_choice_owed", seat=play.turn, roll=play.rolled)
    is_a_choice = cells.get(move_cell(position - 1), {}).get("do") == Do.ROLL
    if is_a_choice or position > play.moves + 1:
        raise Refusal("eden_out_of_turn")
    made = cells.get(move_cell(position))
    return read_move(made, play.players) if made else None


def _check_on_the_board(play: Play, position: int) -> None:
    if play.result:
        raise Refusal("eden_over")
    if position < 1:
        raise Refusal("eden_out_of_turn")
