from dataclasses import replace

import pytest

from tests.games.eons.positions import GARDEN, HOLE, ROCK, SUN, Table, refusal


@pytest.fixture
def table():
    """Seat 0 has one orbit for three planets."""
    table = Table().play(SUN).passes().play(ROCK).play(GARDEN)
    return table.play(replace(GARDEN, name="Eden", essence=1)).until("account")


def test_the_proposal_fills_the_orbits_with_the_most_vp_then_essence(table):
    assert table.settle(0).now.scores[0] == (6, 14)


def test_a_player_may_choose_other_planets_but_no_more(table):
    rock, garden = table.body("Rock").id, table.body("Garden").id
    assert refusal(table.settle, 0, planets=[rock, garden]) == "too_few_orbits"
    assert refusal(table.settle, 1, planets=[rock]) == "planets_changed"
    assert table.settle(0, planets=[rock]).now.scores[0] == (3, 15)


def test_a_rogue_with_the_focus_yields_and_leaves_its_orbit_to_another(table):
    assert table.move("give_focus", body=table.tag("Eden")).settle(0).now.scores[0] == (10, 14)


def test_planets_outlive_their_star_as_rogues(table):
    table.move("remove", body=table.tag("Sun")).settle(0)
    assert (len(table.now.bodies), table.now.scores[0]) == (3, (0, 10))


def test_a_black_hole_needs_no_orbit():
    assert Table().play(HOLE).until("plan").now.scores[0] == (5, 10)


def test_seats_settle_in_any_order_but_once_and_in_the_right_cycle(table):
    assert refusal(table.settle, 1, cycle=2) == "other_phase"
    assert refusal(table.settle(1).settle, 1) == "done_for_the_phase"
    assert table.settle(0).now.phase == "plan"


def test_discards_go_to_the_stockpile_and_must_reach_the_limit_exactly(table):
    table.shift("stockpile", 0, iron=4)
    assert refusal(table.settle, 0, discards={"iron": 1}) == "discard_count"
    assert refusal(table.settle, 1, discards={"iron": 1}) == "discard_count"
    assert refusal(table.settle, 0, discards={"uranium": 2}) == "cubes_missing"
    table.settle(0, discards={"iron": 1, "carbon": 1})
    assert (table.reserve(0), table.now.stockpile.counts) == ((4, 2, 2, 4, 0), (6, 9, 7, 4, 8))


def test_the_cheapest_discards_are_proposed(table):
    assert table.move("limit", cubes=5).settle(0).reserve(0) == (0, 2, 2, 1, 0)


def test_the_limit_is_unknown_until_set_and_12_from_a_clock_of_12():
    table = Table(clock=14)
    assert (table.now.limit, table.now.limit_needs_reading) == (None, True)
    assert (table.move("limit", cubes=15).now.limit, table.now.limit_needs_reading) == (15, False)
    assert (table.adjust("clock", None, -1).now.limit, table.now.limit_needs_reading) == (15, True)
    assert (table.adjust("clock", None, -1).now.limit, table.now.limit_needs_reading) == (12, False)
    assert table.move("limit", cubes=9).adjust("clock", None, -1).now.limit == 9
