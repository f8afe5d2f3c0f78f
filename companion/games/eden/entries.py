"""Turning what a table enters into changes for the ledger."""

from collections.abc import Mapping

from companion.games.eden.cells import RESULT, die_cell, move_cell, read_result
from companion.games.eden.moves import read_move
from companion.games.eden.play import Play
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Refusal


def enter_move(play: Play, position: int, move: Value) -> list[Change]:
    _check_on_the_board(play, position)
    return [Change(move_cell(position), None, read_move(move, play.players).value)]


def roll_by_app(
    play: Play, cells: Mapping[Cell, Value], position: int, number: int, fresh: int
) -> list[Change]:
    """The game's roll of that number. It is `fresh` unless the app has rolled it before."""
    _check_on_the_board(play, position)
    kept, made = cells.get(die_cell(number)), cells.get(move_cell(position))
    if made and made["roll"] == kept:
        return []  # Another phone asked for the same roll.
    if (position, number) != (play.moves + 1, play.rolls + 1):
        raise Refusal("eden_out_of_turn")
    roll = kept or fresh
    move = play.move_for(roll)
    return [Change(move_cell(position), None, move.value), Change(die_cell(number), kept, roll)]


def take_back(play: Play, position: int, move: Value) -> list[Change]:
    """Replay refuses this unless the move is the latest."""
    _check_on_the_board(play, position)
    return [Change(move_cell(position), move, None)]


def enter_result(play: Play, was: Value, home: Value) -> list[Change]:
    """None takes the result away again."""
    return [Change(RESULT, was, None if home is None else list(read_result(play, home)))]


def _check_on_the_board(play: Play, position: int) -> None:
    if play.result:
        raise Refusal("eden_over")
    if position < 1:
        raise Refusal("eden_out_of_turn")
