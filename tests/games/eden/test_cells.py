"""The stored format, which an archive can fill with anything."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.eden.game import EDEN
from companion.games.refusal import Refusal
from companion.web.games.eden.words import cell_name, cell_value
from tests.support.spoiling import TEXT, spoiled
from tests.web.games.eden.tables import QUICK_GAME, SHORT


def rolled(players, *rolls):
    play = EDEN.start(players, {})
    for roll in rolls:
        play = play.make(play.move_for(roll))
    return play


def test_the_highest_opening_roll_starts_and_only_equals_roll_again():
    tied = rolled(4, 3, 5, 2, 5)
    assert (tied.started, tied.opening.contenders, tied.turn) == (False, (1, 3), 1)
    decided = rolled(4, 3, 5, 2, 5, 4, 4, 1, 2)
    assert (decided.opening.first, decided.turn) == (3, 3)
    assert decided.make(decided.move_for(1)).turn == 0


def test_a_roll_is_the_whole_turn_unless_there_is_a_choice():
    assert [rolled(2, 2, 1).move_for(roll).do for roll in (5, 6)] == ["lose", "move"]
    waiting = rolled(2, 2, 1, 6, 1, 6)
    assert (waiting.turn, waiting.rolled, waiting.rolls) == (0, 6, 5)
    moved = waiting.make(waiting.choices(6)[1])
    assert (moved.turn, moved.rolled, moved.rolls) == (1, None, 5)


@pytest.mark.parametrize(
    ("rolls", "cell", "value", "code"),
    [
        ((), "move/2", {"do": "open", "seat": 0, "roll": 1}, "eden_out_of_turn"),
        ((), "move/1", {"do": "open", "seat": 1, "roll": 1}, "eden_out_of_turn"),
        ((), "move/1", {"do": "lose", "seat": 0, "roll": 1}, "eden_out_of_turn"),
        ((), "move/01", {"do": "open", "seat": 0, "roll": 1}, "unknown_cell"),
        ((), "move/1", {"do": "open", "seat": 0, "roll": 1, "from": 0}, "unknown_cell"),
        ((), "move/1", {"do": "open", "seat": 0, "roll": True}, "not_a_number"),
        ((2, 1), "move/3", {"do": "open", "seat": 0, "roll": 1}, "eden_out_of_turn"),
        ((2, 1), "move/3", {"do": "roll", "seat": 0, "roll": 1}, "eden_out_of_turn"),
        ((2, 1), "move/3", {"do": "lose", "seat": 0, "roll": 6}, "eden_must_move"),
        (
            (2, 1, 6, 1, 6),
            "move/6",
            {"do": "move", "seat": 0, "roll": 5, "from": 6},
            "eden_out_of_turn",
        ),
        ((), "die/1", 7, "eden_roll_range"),
        ((), "result", [4], "unknown_cell"),
        ((), "result", [4, 4], "eden_one_winner"),
        ((), "result", [3, 2], "eden_one_winner"),
        ((), "result", [4, -1], "eden_home_range"),
    ],
)
def test_cells_that_are_refused(rolls, cell, value, code):
    with pytest.raises(Refusal, match=code):
        EDEN.apply(rolled(2, *rolls), cell, value)


CELLS = {f"move/{n}": move for n, move in enumerate(QUICK_GAME[:12], 1)}
CELLS |= {"die/3": 4, "result": [3, 1]}


@settings(max_examples=60)
@given(st.data())
def test_whatever_replays_can_be_told(data):
    cell = data.draw(st.sampled_from(list(CELLS)))
    name = data.draw(st.just(cell) | TEXT | TEXT.map("move/{}".format))
    cells = CELLS | {name: data.draw(spoiled(CELLS[cell]))}
    with suppress(Refusal):
        play = EDEN.replay(2, SHORT, cells)
        assert cell_name(name, "AB")
        assert cell_value(play, name, cells[name], "AB")


@given(spoiled({"colours": ["blue", "red"], "stake": 3, "tokens": 3, "any_roll": True}))
def test_any_options_are_refused_or_have_a_mode(options):
    with suppress(Refusal):
        if isinstance(options, dict):
            assert EDEN.start(2, options).pot >= 0
            assert EDEN.mode(options) in ("eden", "eden_short")
