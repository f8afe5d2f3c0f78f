import pytest

from tests.support.scripts import Script, bearer, refusal, seat, whole
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES

pytestmark = pytest.mark.postgres


@pytest.fixture
def script(app):
    return Script(app)


def test_one_entry_changes_everything_and_one_undo_takes_it_all_back(script):
    before = script.play(CLASSIC[:1])
    wanted = {"players": ["Ana", "Sam", "Chloé", "Dev"], "order": [2, 0, 3, 1], "guests": [1]}
    wanted |= {"options": {"target": 30}, "date": "2026-03-14", "place": "Café", "note": "Hi"}
    for _ in range(2):
        after = script.patch(request="once", **wanted).json
    assert {field: after[field] for field in wanted} == wanted
    assert (after["version"], after["totals"]) == (2, [7, 0, 0, 0])
    assert script.post("undo").json == before | {"version": 3}
    assert script.post("redo").json == after | {"version": 4}


def test_a_seat_keeps_its_number_whatever_the_order(script):
    script.patch(order=[3, 2, 1, 0])
    assert script.play(CLASSIC)["totals"] == [17, 18, 7, 10]


def test_players_come_and_go_only_until_a_round_has_an_entry(script):
    script.patch(order=[3, 0, 2, 1], guests=[2])
    state = script.patch(players=[*NAMES, "Emi"]).json
    assert (state["order"], state["guests"]) == ([3, 0, 2, 1, 4], [2])
    state = script.patch(players=["Chloé", "Ana"]).json
    assert (state["order"], state["guests"], state["totals"]) == ([0, 1], [0], [0, 0])
    script.put(1, [seat(0, 3, 3)])
    assert refusal(script.patch(players=NAMES)) == (422, "too_late_to_recount")


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"players": ["Ana"]}, (422, "player_count")),
        ({"players": ["Ana", "ana ", "Kim", "Lou"]}, (422, "same_name")),
        ({"order": [0, 1, 2, 2]}, (422, "not_an_order")),
        ({"order": []}, (422, "not_an_order")),
        ({"guests": [4]}, (422, "no_such_seat")),
        ({"options": {"target": 0}}, (422, "target_range")),
        ({"options": {"speed": 1}}, (400, "unknown_option")),
        ({"ended": True, "players": ["Kim", "Lou"]}, (422, "nothing_scored")),
        ({"ended": "yes"}, (400, "not_a_flag")),
    ],
)
def test_a_change_that_is_refused_changes_nothing(script, body, answer):
    before = script.state
    assert refusal(script.patch(**body)) == answer
    assert script.state == before


def test_the_same_options_spelled_otherwise_are_no_change(script):
    assert script.patch(options={"target": None, "dealer": "last_trick"}).json["version"] == 0


def test_a_race_becomes_classic_unless_it_has_a_fourth_round(app):
    script = Script(app, NAMES[:3], target=20)
    script.play(FIRST_TO_20)
    answer = script.patch(options={"target": None})
    assert refusal(answer) == (422, "would_be_illegal")
    assert "Ana, round 4" in answer.json["error"]["message"]
    script.post("undo")
    state = script.patch(options={"target": None}).json
    assert (state["options"], state["finished"]) == ({}, True)


def test_a_game_ends_on_its_scored_rounds_and_reopens_with_the_rest(script):
    script.play(CLASSIC[:2])
    script.put(3, [seat(0, 3, 3)])
    state = script.patch(ended=True).json
    assert (state["ended"], state["finished"], state["winners"]) == (True, True, [1])
    assert refusal(script.put(3, [seat(1, 2, 2)])) == (422, "game_ended")
    assert script.put(2, [seat(1, 3, 0, was=(3, 3))]).json["winners"] == [0]
    state = script.patch(ended=False).json
    assert (state["finished"], state["rounds"][2]["tricks"][0]) == (False, 3)
    assert script.put(3, whole(CLASSIC[2])).json["finished"]
    assert not script.patch(ended=True).json["ended"]


def test_the_next_game_is_made_once_and_a_different_one_is_a_conflict(script):
    assert refusal(script.post("next")) == (422, "still_playing")
    script.play(CLASSIC)
    asked = {"players": ["Ben", "Emi", "Ana"], "options": {"target": 15}}
    first = script.post("next", **asked)
    assert (first.status_code, script.state["rematch"]) == (201, first.json["id"])
    for same in ({}, asked, {"players": ["ben", "EMI", "Ana"]}):
        again = script.post("next", **same)
        assert (again.status_code, again.json) == (200, first.json)
    for other in ({"players": NAMES}, {"options": {"target": 16}}):
        assert refusal(script.post("next", **other)) == (409, "next_game_differs")
    url, token = f"/api/tables/{first.json['id']}", script.table["watch_token"]
    state = script.client.get(url, headers=bearer(token)).json
    assert {field: state[field] for field in asked} == asked


def test_a_rematch_keeps_the_table_as_it_ended(script):
    script.play(CLASSIC)
    kept = {"order": [1, 0, 3, 2], "guests": [3], "players": ["Ana", "Sam", "Chloé", "Dev"]}
    script.patch(**kept)
    url = f"/api/tables/{script.post('next').json['id']}"
    state = script.client.get(url, headers=script.headers).json
    assert {field: state[field] for field in kept} == kept
