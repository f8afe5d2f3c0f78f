"""Éden's cells, and how each changes the game. Names and values are the stored format.

- ``move/N``: the Nth move, from 1: ``{"do": "move", "seat": 0, "roll": 6, "from": 0}``.
  Where ``do`` is ``open``, ``roll`` or ``lose``, there is no ``from``.
- ``die/N``: what the app rolled for the game's Nth roll. It stays if the move is taken back.
- ``result``: how many tokens each seat got home, ``[4, 2, 0]``, if the table typed the result.
"""

import re

from companion.games import shapes
from companion.games.eden.board import read_roll
from companion.games.eden.moves import read_move
from companion.games.eden.play import Play
from companion.games.game import Cell, Value
from companion.games.refusal import Malformed, Refusal

RESULT = "result"
_NUMBERED = re.compile(r"(move|die)/([1-9][0-9]{0,8})")


def move_cell(position: int) -> Cell:
    return f"move/{position}"


def die_cell(number: int) -> Cell:
    return f"die/{number}"


def apply(play: Play, cell: Cell, value: Value) -> Play:
    """Validate one stored move, die roll or result, and return the game with it applied."""
    if cell == RESULT:
        if play.race.winner is not None:
            raise Refusal("eden_over")
        return play._replace(result=read_result(play, value))
    if not (named := _NUMBERED.fullmatch(cell)):
        raise Malformed("unknown_cell")
    if named[1] == "die":
        read_roll(value)
        return play
    if int(named[2]) != play.moves + 1:
        raise Refusal("eden_out_of_turn")
    return play.make(read_move(value, play.players))


def read_result(play: Play, value: Value) -> tuple[int, ...]:
    """Validate a typed result and return how many tokens each seat got home."""
    home, tokens = shapes.array(value, RESULT), play.options.tokens
    if len(home) != play.players:
        raise Malformed("unknown_cell")
    for seat, count in enumerate(home):
        if count is None or not 0 <= shapes.whole_number(count, RESULT) <= tokens:
            raise Refusal("eden_home_range", seat=seat, most=tokens)
    if home.count(tokens) != 1:
        raise Refusal("eden_one_winner", tokens=tokens)
    return tuple(home)
