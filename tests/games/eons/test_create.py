"""Costs, the Focus and destroyed bodies."""

import pytest

from companion.games.eons.cards import CARDS_IN_THE_BOX
from tests.games.eons.positions import BLAST, HOLE, ROCK, SUN, Table, refusal


def test_each_part_of_a_cost_goes_where_the_card_says():
    cost = {"star": {"hydrogen": 2}, "stockpile": {"hydrogen": 1}, "destroyed": {"iron": 1}}
    table = Table().play(SUN, essence=4, **cost)
    assert (table.reserve(0), table.now.players[0].essence) == ((1, 3, 2, 0, 0), 6)
    assert table.body("Sun").cubes.as_json() == {"hydrogen": 2}
    assert (table.now.stockpile["hydrogen"], table.now.destroyed.as_json()) == (7, {"iron": 1})


@pytest.mark.parametrize(
    ("card", "cost", "code"),
    [
        (SUN, {"star": {"hydrogen": 3}, "stockpile": {"hydrogen": 2}}, "cubes_missing"),
        (SUN, {"essence": 11}, "essence_missing"),
        (ROCK, {"star": {"hydrogen": 1}}, "cubes_need_a_star"),
    ],
)
def test_a_cost_that_cannot_be_paid_is_refused(card, cost, code):
    assert refusal(Table().play, card, **cost) == code


def test_the_focus_moves_once_a_phase_on_its_owners_turn_which_goes_on():
    table = Table(3).play(HOLE).passes()
    assert refusal(table.move, "focus", body=table.tag("Hole")) == "focus_stays"
    table.passes().play(ROCK).move("focus", body=table.tag("Hole"))
    assert (table.now.turn, table.now.has_focus(table.body("Hole"))) == (0, True)
    assert refusal(table.move, "focus", body=table.tag("Rock")) == "focus_stays"
    assert refusal(table.until("plan").move, "focus", body=table.tag("Rock")) == "focus_stays"
    table.until("create").move("focus", body=table.tag("Rock"))
    assert table.now.players[0].focus == table.body("Rock").id


def test_the_focus_goes_on_a_body_straight_after_it_is_created():
    table = Table().play(SUN)
    assert table.move("focus", body=table.tag("Sun")).now.turn == 1
    table.play(BLAST)
    assert refusal(table.move, "destroy", seat=1, body=table.tag("Sun")) == "focus_shields"
    assert refusal(table.play(ROCK).move, "focus", body=table.tag("Rock")) == "focus_stays"


def test_a_new_body_cannot_take_the_focus_in_answer_to_the_next_card():
    table = Table(3).play(SUN).play(BLAST)
    assert refusal(table.move, "focus", body=table.tag("Sun")) == "focus_stays"


def test_a_new_body_waits_for_the_focus_through_moves_that_take_no_turn():
    table = Table().play(HOLE).play(ROCK).play(SUN)
    table.move("focus", body=table.tag("Rock")).adjust("vp", 0, 1)
    assert refusal(table.move, "focus", body=table.tag("Hole")) == "focus_stays"
    assert table.move("focus", body=table.tag("Sun")).now.has_focus(table.body("Sun"))


def test_the_focus_shields_from_opponents_only_and_then_moves_at_once():
    table = Table().play(SUN).play(BLAST)
    table.move("focus", body=table.tag("Sun")).play(ROCK).play(BLAST)
    assert refusal(table.move, "destroy", seat=1, body=table.tag("Sun")) == "focus_shields"
    assert refusal(table.move, "destroy", seat=0, body=table.tag("Sun")) == "not_the_latest_card"
    table.play(BLAST).move("destroy", seat=0, body=table.tag("Sun"))
    assert table.move("focus", body=table.tag("Rock")).now.has_focus(table.body("Rock"))
    assert refusal(table.move, "focus", body=table.tag("Rock")) == "focus_stays"


def test_a_freed_focus_waits_only_until_the_next_card():
    table = Table().play(SUN).play(BLAST).play(ROCK)
    table.move("give_focus", body=table.tag("Sun")).move("remove", body=table.tag("Sun"))
    assert table.now.players[0].focus_freed
    assert not table.play(BLAST).now.players[0].focus_freed


def test_a_destroyed_star_returns_its_elements_and_gives_no_uranium():
    table = Table().play(SUN, star={"carbon": 3}).play(BLAST)
    sun = table.tag("Sun")
    table.move("destroy", seat=1, body=sun)
    assert (table.now.stockpile.counts, table.reserve(0)) == ((6, 11, 7, 7, 8), (4, 0, 2, 1, 0))
    assert refusal(table.move, "destroy", seat=1, body=sun) == "body_gone"


@pytest.mark.parametrize(("card", "clock"), [(SUN, 11), (ROCK, 11), (HOLE, 12)])
def test_only_stars_and_planets_move_the_clock(card, clock):
    table = Table().play(card).play(BLAST)
    assert table.move("destroy", seat=1, body=table.tag(card.name)).now.clock == clock


def test_there_are_never_more_bodies_than_cards():
    table = Table()
    for _ in range(CARDS_IN_THE_BOX):
        table.play(ROCK)
    assert refusal(table.play, ROCK) == "too_many_bodies"
