"""Set-up, the order of play, purchases and the end."""

import pytest

from companion.games.eons.game import EONS
from tests.games.eons.positions import BLAST, GARDEN, HOLE, ROCK, SUN, Table, refusal


@pytest.mark.parametrize(
    ("players", "left"),
    [(2, (6, 8, 7, 7, 8)), (3, (5, 8, 7, 7, 9)), (4, (5, 9, 7, 7, 10)), (5, (5, 10, 8, 7, 10))],
)
def test_the_reserves_come_out_of_the_stockpile(players, left):
    start = EONS.start(players, {})
    assert start.stockpile.counts == left
    assert {(p.reserve.counts, p.essence, p.vp) for p in start.players} == {
        ((4, 3, 2, 1, 0), 10, 0)
    }


@pytest.mark.parametrize(
    ("players", "options", "code"),
    [
        (1, {}, "player_count"),
        (6, {}, "player_count"),
        (2, {"entropy": 0}, "entropy_range"),
        (2, {"entropy": "9"}, "not_a_number"),
        (2, {"afresh": 1}, "not_a_flag"),
        (2, {"target": 9}, "unknown_option"),
    ],
)
def test_a_bad_set_up_is_refused(players, options, code):
    assert refusal(EONS.start, players, options) == code


def test_the_first_create_runs_clockwise_and_who_passes_is_out():
    table = Table(3, first=2)
    assert table.now.waiting == (2, 0, 1)
    assert refusal(table.play, ROCK, seat=0) == "another_players_turn"
    assert table.play(ROCK).passes().play(ROCK).now.waiting == (2, 1)
    assert refusal(table.play, ROCK, seat=0) == "done_for_the_phase"
    assert table.passes().play(ROCK).play(ROCK).now.turn == 1
    assert table.passes().now.phase == "account"
    assert refusal(table.play, ROCK, seat=1) == "other_phase"


def test_players_rank_by_vp_then_bodies_then_essence_then_as_before():
    table = Table(5, first=1).passes().passes().play(ROCK).adjust("vp", 4, 1)
    assert table.adjust("essence", 3, -5).adjust("essence", 0, 1).now.order == (1, 2, 3, 4, 0)
    assert table.until("plan").now.waiting == (4, 3, 0, 1, 2)
    assert table.move("plan", seat=4).now.turn == 3
    assert table.until("purchase").now.waiting == (2, 1, 0, 3, 4)
    table.adjust("vp", 2, 9).until("create")
    assert (table.now.cycle, table.now.waiting) == (2, (4, 3, 0, 1, 2))


def test_buying_pays_each_elements_price():
    table = Table().until("purchase")
    for cubes, code in [
        ({"iron": 3}, "essence_missing"),
        ({"hydrogen": 7}, "cubes_missing"),
        ({"uranium": 1}, "uranium_not_for_sale"),
    ]:
        assert refusal(table.move, "buy", seat=1, cubes=cubes) == code
    table.move("buy", seat=1, cubes={"hydrogen": 1, "carbon": 1, "oxygen": 1, "iron": 1})
    assert (table.reserve(1), table.now.players[1].essence) == ((5, 4, 3, 2, 0), 0)
    assert (table.now.stockpile.counts, table.now.turn) == ((5, 7, 6, 6, 8), 0)


def test_a_clock_run_down_in_create_ends_the_game_at_that_account():
    table = Table(clock=1).play(ROCK).play(HOLE).play(BLAST)
    table.move("destroy", seat=0, body=table.tag("Rock")).until("account").settle(0)
    assert (table.now.clock, table.now.finished) == (0, False)
    assert EONS.standings(table.settle(1).now).winners == (1,)
    assert refusal(table.adjust, "vp", 0, 9) == "universe_ended"


def test_a_clock_run_down_in_fusion_leaves_a_purchase_a_create_and_an_account():
    table = Table(clock=1).play(SUN).play(SUN).until("purchase")
    assert (table.now.clock, table.now.finished) == (0, False)
    table.until("create").play(GARDEN).play(HOLE).until("over")
    assert table.now.accounts == ((2, 2), (2, 7))


@pytest.mark.parametrize(("essence", "winners"), [(1, (1,)), (-1, (0,)), (None, (0, 1))])
def test_level_on_vp_goes_to_essence_and_then_is_shared(essence, winners):
    table = Table(clock=1).adjust("clock", None, -1)
    if essence:
        table.adjust("essence", 1, essence)
    assert EONS.standings(table.until("over").now).winners == winners


@pytest.mark.parametrize(("afresh", "points"), [(False, [7, 6]), (True, [7, -2])])
def test_vp_add_up_or_are_counted_afresh_and_the_rounds_sum_to_the_total(afresh, points):
    table = Table(afresh=afresh).play(SUN).passes().play(HOLE).until("purchase")
    table.adjust("vp", 0, 1).until("plan")
    assert [scored.points[0] for scored in EONS.scored_rounds(table.now)] == points
    assert EONS.standings(table.now).totals == (sum(points), 0)
