from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.eons.book import read_book
from companion.games.eons.cubes import CUBES_BY_PLAYER_COUNT
from companion.games.eons.game import EONS
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.web.games.eons.screen import SCREEN
from tests.games.eons.random_play import next_cells, options
from tests.support.spoiling import spoiled

NAMES = ["Ana", "Ben", "Chloé"]


@cache
def game(players, seed):
    """Each state, the cell and value entered in it, and the state after."""
    random, entries = Random(seed), []
    state = EONS.start(players, options(players, random))
    while not state.finished:
        [(cell, value)] = next_cells(state, random).items()
        entries.append((state, cell, value, state := EONS.apply(state, cell, value)))
        assert len(entries) < 500
    return entries


def check_cubes(state):
    heaps = [state.stockpile, state.destroyed]
    heaps += [player.reserve for player in state.players] + [body.cubes for body in state.bodies]
    by_element = list(zip(*(heap.counts for heap in heaps), strict=True))
    assert tuple(map(sum, by_element)) == CUBES_BY_PLAYER_COUNT[len(state.players)].counts
    assert min(map(min, by_element)) >= 0
    assert all(body.cubes.holds(body.fresh) for body in state.bodies)


@pytest.mark.parametrize("players", EONS.players)
def test_every_cube_is_always_in_exactly_one_place(players):
    for seed in range(40):
        for *_, state in game(players, seed):
            check_cubes(state)
            assert min(player.essence for player in state.players) >= 0


@pytest.fixture(scope="module")
def by_kind():
    entries = [entry for seed in range(40) for entry in game(3, seed)]
    start, scores = EONS.start(3, {}), [{"vp": 9, "essence": 1}] * 3
    result = start, "result", scores, EONS.apply(start, "result", scores)
    return {e[2]["do"]: e for e in entries if e[1] != "result"} | {"result": result}


def test_every_kind_of_entry_has_words_of_its_own(by_kind):
    entries = [entry for do, entry in by_kind.items() if do != "give_focus"]  # As place_focus.
    said = {SCREEN.cell_value(now, cell, value, NAMES) for _, cell, value, now in entries}
    assert len(said) == len(entries) == 19


@settings(max_examples=400)
@given(data=st.data())
def test_a_spoiled_value_is_refused_in_words_or_is_sound(by_kind, data):
    state, cell, value, _ = by_kind[data.draw(st.sampled_from(sorted(by_kind)))]
    value = data.draw(spoiled(value))
    try:
        after = EONS.apply(state, cell, value)
    except Refusal as refusal:
        said = explain(refusal, NAMES)
    else:
        check_cubes(after)
        read_book({"move/1": value} if cell != "result" else {})
        said = SCREEN.cell_value(after, cell, value, NAMES)
    assert said


@pytest.mark.parametrize("cell", ["move/2", "move/01", "move/1/x", "move", "", "result/1"])
def test_a_cell_has_one_name(cell):
    with pytest.raises(Refusal, match="unknown_cell"):
        EONS.apply(EONS.start(2, {}), cell, {"do": "begin", "seat": 0, "clock": 5})
