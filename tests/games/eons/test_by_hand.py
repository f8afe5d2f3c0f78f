import pytest

from tests.games.eons.positions import HOLE, ROCK, SUN, Table, refusal


@pytest.fixture
def table():
    return Table().play(SUN).play(ROCK)


def test_any_amount_can_be_adjusted_without_taking_a_turn(table):
    table.adjust("vp", 1, -2).adjust("essence", 1, 5).adjust("clock", None, 3)
    table.adjust("orbits", table.tag("Sun"), 2)
    assert (table.now.scores[1], table.now.clock, table.now.turn) == ((-2, 15), 15, 0)
    assert table.body("Sun").card.orbits == 3


def test_cubes_can_go_from_any_place_to_any_other(table):
    table.shift(1, table.tag("Sun"), carbon=3).shift(table.tag("Sun"), "destroyed", carbon=2)
    table.shift("destroyed", 0, carbon=1)
    carbon = table.reserve(0)[1], table.reserve(1)[1], table.body("Sun").cubes["carbon"]
    assert (*carbon, table.now.destroyed["carbon"]) == (4, 0, 1, 1)


def test_adjustments_that_cannot_be(table):
    assert refusal(table.adjust, "essence", 0, -11) == "adjusted_below_zero"
    assert refusal(table.adjust, "vp", 0, 0) == "nothing_adjusted"
    assert refusal(table.adjust, "orbits", table.tag("Rock"), 1) == "unknown_cell"
    assert refusal(table.shift, 0, 0, iron=1) == "nothing_adjusted"
    assert refusal(table.shift, "destroyed", 0, iron=1) == "cubes_missing"
    assert refusal(table.shift, 0, table.tag("Rock"), iron=1) == "cubes_need_a_star"


def test_removing_the_last_star_to_fuse_ends_the_phase(table):
    assert table.until("fusion").move("remove", body=table.tag("Sun")).now.phase == "purchase"


def test_placing_the_focus_uses_up_its_one_move(table):
    table.move("place_focus", body=table.tag("Sun"))
    assert refusal(table.move, "place_focus", body=table.tag("Sun")) == "nothing_adjusted"
    assert refusal(table.play(HOLE).move, "focus", body=table.tag("Hole")) == "focus_stays"
    table.until("plan").move("place_focus", body=table.tag("Hole"))
    assert table.until("create").now.turn == 0
    assert not table.now.players[0].focus_moved


def test_placing_a_freed_focus_leaves_the_move(table):
    table.play(HOLE).move("give_focus", body=table.tag("Sun")).move("remove", body=table.tag("Sun"))
    assert not table.move("place_focus", body=table.tag("Hole")).now.players[0].focus_moved


def test_a_stored_game_that_gave_the_focus_and_then_moved_it_still_replays(table):
    table.play(HOLE).passes().move("give_focus", body=table.tag("Sun"))
    assert table.move("focus", body=table.tag("Hole")).now.has_focus(table.body("Hole"))
