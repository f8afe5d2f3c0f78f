"""The cells of Eons, and how each changes the universe. Names and values are the stored format.

- ``move/N``: the Nth move, from 1, as in moves.py
- ``result``: ``[{"vp": 31, "essence": 4}, ...]`` by seat, if the table typed only the result
"""

from collections.abc import Callable
from dataclasses import replace

from companion.games import shapes
from companion.games.eons import account, by_hand, create, cycle, fusion, places, purchase
from companion.games.eons.amounts import record
from companion.games.eons.moves import read_move
from companion.games.eons.universe import Phase, Score, Universe
from companion.games.game import Cell, Value
from companion.games.refusal import Malformed, Refusal

RESULT = "result"
_LARGEST_SCORE = 999_999

_RULES: dict[str, Callable[..., Universe]] = {
    "begin": cycle.begin,
    "play": create.play,
    "pass": create.pass_turn,
    "destroy": create.destroy,
    "focus": create.move_focus,
    "settle": account.settle,
    "plan": cycle.plan,
    "fuse": fusion.fuse,
    "die": fusion.die,
    "collect": fusion.collect,
    "buy": purchase.buy,
    # These three change only what the group is offered: see book.py.
    "learn": lambda universe, **_: universe,
    "forget": lambda universe, **_: universe,
    "forget_card": lambda universe, **_: universe,
    "limit": by_hand.set_limit,
    "adjust": by_hand.adjust,
    "shift": by_hand.shift,
    "remove": places.remove,
    "place_focus": by_hand.place_focus,
    "give_focus": by_hand.give_focus,
}


def move_cell(position: int) -> Cell:
    return f"move/{position}"


def apply(universe: Universe, cell: Cell, value: Value) -> Universe:
    """Validate one stored move or typed result, and return the game's state with it applied."""
    if cell == RESULT:
        return replace(universe, result=read_result(value, len(universe.players)))
    if cell != move_cell(universe.moves + 1):
        raise Malformed("unknown_cell")
    do, details = read_move(value, len(universe.players))
    if universe.finished:
        raise Refusal("universe_ended")
    if universe.phase == Phase.SETUP and do != "begin":
        raise Refusal("other_phase")
    return cycle.advance_phase(replace(_RULES[do](universe, **details), moves=universe.moves + 1))


def read_result(value: Value, players: int) -> tuple[Score, ...]:
    scores = [record(score, Score._fields) for score in shapes.array(value, RESULT)]
    if len(scores) != players:
        raise Malformed("unknown_cell")
    return tuple(
        Score(_score(score, "vp", seat, -_LARGEST_SCORE), _score(score, "essence", seat, 0))
        for seat, score in enumerate(scores)
    )


def _score(score: Value, what: str, seat: int, lowest: int) -> int:
    if not lowest <= (number := shapes.whole_number(score[what], "amount")) <= _LARGEST_SCORE:
        raise Refusal(
            "eons_score_range", seat=seat, what=what, lowest=lowest, highest=_LARGEST_SCORE
        )
    return number
