from dataclasses import replace

import pytest

from companion.games.eons.fusion import must_fuse, possible_steps
from companion.games.eons.steps import LEAFLET_STEPS
from tests.games.eons.positions import HOLE, ROCK, SUN, Table, refusal
from tests.games.eons.random_play import FISSION

HYDROGEN, CARBON = LEAFLET_STEPS


def with_star(**cubes):
    return Table().play(SUN, star=cubes).play(HOLE).play(ROCK).until("fusion")


def test_the_leaflets_example_and_collecting_some_of_it():
    table = with_star(hydrogen=2, carbon=2).fuse("Sun", (HYDROGEN, 1), (CARBON, 1))
    assert table.body("Sun").cubes.counts == (1, 1, 2, 0, 0)
    assert (table.now.stockpile.counts, table.now.phase) == ((7, 9, 5, 7, 8), "collect")
    old, new = ([{"star": table.tag("Sun"), "cubes": {e: 1}}] for e in ("hydrogen", "oxygen"))
    assert refusal(table.settle, 0, taken=old) == "only_new_cubes"
    table.settle(0, taken=new)
    assert (table.reserve(0), table.body("Sun").cubes.counts) == ((2, 1, 3, 1, 0), (1, 1, 1, 0, 0))
    assert table.now.phase == "purchase"


def test_a_star_makes_a_step_at_least_and_new_elements_do_not_fuse_again():
    table = with_star(hydrogen=2)
    assert refusal(table.fuse, "Sun") == "no_fusion_step"
    assert refusal(table.fuse, "Sun", (HYDROGEN, 2), (CARBON, 1)) == "cubes_missing"
    assert refusal(table.fuse, "Rock", (HYDROGEN, 1)) == "not_due_to_fuse"


def test_the_lowest_fuses_first_and_each_star_in_one_go():
    giant, dwarf = replace(SUN, name="Giant", vp=9), replace(SUN, name="Dwarf")
    table = Table().play(giant, star={"hydrogen": 1}).play(SUN, star={"hydrogen": 2}).passes()
    table.play(dwarf).until("fusion")
    assert refusal(table.fuse, "Giant", (HYDROGEN, 1)) == "another_players_turn"
    assert refusal(table.fuse("Sun", (HYDROGEN, 1)).fuse, "Sun", (HYDROGEN, 1)) == "not_due_to_fuse"
    assert table.move("die", star=table.tag("Dwarf")).now.turn == 0


def test_the_stockpile_must_hold_what_is_made_and_what_is_spent_counts():
    table = with_star(hydrogen=1, carbon=2).shift("stockpile", "destroyed", carbon=8)
    assert not must_fuse(table.now, table.body("Sun"), [HYDROGEN])
    assert refusal(table.fuse, "Sun", (HYDROGEN, 1)) == "cubes_missing"
    assert table.fuse("Sun", (HYDROGEN, 1), (CARBON, 1)).now.stockpile["carbon"] == 1


def test_fission_is_paid_in_essence_and_never_forced():
    table = with_star(iron=1)
    table.shift("stockpile", table.tag("Sun"), iron=1)
    assert not must_fuse(table.now, table.body("Sun"), [FISSION])
    assert refusal(table.fuse, "Sun", (replace(FISSION, essence=16), 1)) == "essence_missing"
    table.fuse("Sun", (FISSION, 1))
    assert (table.body("Sun").cubes, table.now.players[0].essence) == (FISSION.made, 13)


def test_an_emptied_star_yields_once_more_and_dies_at_the_next_fusion():
    table = with_star(hydrogen=1).fuse("Sun", (HYDROGEN, 1)).until("plan")
    assert (len(table.body("Sun").cubes), table.now.players[0].vp) == (0, 6)
    assert [body.card.name for body in table.until("purchase").now.bodies] == ["Hole", "Rock"]


@pytest.mark.parametrize(("left", "gained"), [(1, 1), (0, 0)])
def test_a_natural_death_gives_uranium_while_any_is_left_despite_the_focus(left, gained):
    table = with_star(oxygen=2).shift("stockpile", "destroyed", uranium=8 - left)
    table.move("give_focus", body=table.tag("Sun")).move("die", star=table.tag("Sun"))
    assert (table.reserve(0), table.now.clock) == ((4, 3, 0, 1, gained), 11)
    assert table.now.stockpile.counts == (6, 8, 9, 7, 0)
    assert table.move("focus", body=table.tag("Rock")).now.has_focus(table.body("Rock"))


def test_a_step_is_offered_that_needs_what_another_returns():
    table = with_star(hydrogen=1, carbon=2)
    table.shift("stockpile", "destroyed", carbon=table.now.stockpile["carbon"])
    offered = possible_steps(table.now, table.body("Sun"), LEAFLET_STEPS)
    assert list(offered.items()) == [(CARBON, 1), (HYDROGEN, 1)]
    assert table.fuse("Sun", *offered.items()).body("Sun").cubes.counts == (0, 1, 2, 0, 0)
