import pytest

from tests.support.scripts import Script, refusal, seat, whole
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES

IMPOSSIBLE = [(7, 7), (1, 0), (1, 0), (1, 0)]


@pytest.fixture
def script(app):
    return Script(app)


def test_the_state_of_a_game_under_way(app):
    script = Script(app, NAMES[:3])
    script.play([[(4, 4), (3, 2), (3, 4)]])
    state = script.put(2, [seat(0, 5, 1)]).json
    documented = [
        {field: round[field] for field in ("tricks", "trees", "points", "problem")}
        for round in state["rounds"]
    ]
    assert documented == [
        {"tricks": [4, 3, 3], "trees": [4, 2, 4], "points": [6, 2, 0], "problem": None},
        {"tricks": [5, None, None], "trees": [1, None, None], "points": None, "problem": None},
    ]
    assert (state["game"], state["version"], state["players"]) == ("eternity", 2, NAMES[:3])
    assert (state["totals"], state["finished"], state["winners"]) == ([6, 2, 0], False, [])


def test_the_worked_games(app, script):
    state = script.play(CLASSIC)
    assert (state["totals"], state["finished"], state["winners"]) == ([17, 18, 7, 10], True, [1])
    state = Script(app, NAMES[:3], target=20).play(FIRST_TO_20)
    assert (state["totals"], state["finished"], state["winners"]) == ([20, 13, 6], True, [0])


@pytest.mark.postgres
def test_a_request_seen_before_writes_nothing(script):
    script.put(1, [seat(0, 4, 4)], request="once")
    again = script.put(1, [seat(1, 3, 3)], request="once")
    assert (again.status_code, again.json["version"]) == (200, 1)


@pytest.mark.postgres
def test_a_request_that_changed_nothing_changes_nothing_when_retried(script):
    script.put(1, [seat(0, 4, 4)])
    assert script.put(1, [seat(0, 4, 4, was=(3, 3))], request="late").json["version"] == 1
    script.put(1, [seat(0, 3, 3, was=(4, 4))])
    retried = script.put(1, [seat(0, 4, 4, was=(3, 3))], request="late")
    assert retried.json["rounds"][0]["tricks"][0] == 3


@pytest.mark.postgres
def test_a_stale_write_is_refused_whole_and_names_both_values(script):
    before = script.put(1, [seat(1, 3, 2)]).json
    stale = script.put(1, [seat(0, 4, 4), seat(1, 3, 3)])
    assert refusal(stale) == (409, "changed_meanwhile")
    assert (
        "“3 tricks, 2 trees”, and you entered “3 tricks, 3 trees”" in stale.json["error"]["message"]
    )
    assert script.state == before


def test_a_whole_round_must_be_right(script):
    short = script.put(1, whole([(4, 0), (3, 0), (2, 0), (0, 0)]), anyway=True)
    assert refusal(short) == (422, "tricks_missing")
    assert short.json["error"]["message"] == "The tricks add up to 9, but 10 were played."
    assert refusal(script.put(1, whole(IMPOSSIBLE))) == (422, "no_room")
    assert script.state["version"] == 0


def test_anyway_marks_those_trees_and_no_others(script):
    round = script.put(1, whole(IMPOSSIBLE), anyway=True).json["rounds"][0]
    assert (round["anyway"], round["problem"], round["points"]) == (True, None, [9, 0, 0, 0])
    round = script.put(1, [seat(0, 7, 8, was=(7, 7))]).json["rounds"][0]
    assert (round["anyway"], round["points"]) == (False, None)
    assert "8 trees need 4 pledges" in round["problem"]


def test_seats_one_by_one_are_kept_and_hold_up_the_end_until_mended(script):
    script.play(CLASSIC[:2])
    for number in range(4):
        state = script.put(3, [seat(number, 2, 2)]).json
    assert state["rounds"][2]["problem"] == "The tricks add up to 8, but 10 were played."
    assert not state["finished"]
    assert script.put(3, [seat(0, 4, 2, was=(2, 2))]).json["finished"]


def test_the_last_trick_is_checked_when_given(script):
    tight = whole([(7, 6), (1, 0), (1, 0), (1, 0)])
    assert refusal(script.put(1, tight, last_trick=1)) == (422, "no_order_with_last_trick")
    assert script.put(1, tight, last_trick=0).json["rounds"][0]["last_trick"] == 0


@pytest.mark.parametrize(
    ("number", "code"),
    [(0, "no_such_round"), (-1, "no_such_round"), (2, "round_not_open"), (4, "game_ended")],
)
def test_rounds_come_in_order(script, number, code):
    script.put(1, [seat(0, 4, 4)])
    assert refusal(script.put(number, [seat(0, 4, 4)], last_trick=0)) == (422, code)


def test_a_correction_can_end_a_race_earlier_and_be_reversed(app):
    script = Script(app, NAMES[:3], target=14)
    script.play(FIRST_TO_20)
    state = script.put(1, [seat(0, 4, 4), seat(1, 1, 1, (3, 3)), seat(2, 5, 0, (3, 0))]).json
    assert state["totals"][0] == 20
    state = script.put(1, [seat(0, 5, 5, (4, 4)), seat(2, 4, 0, (5, 0))]).json
    assert (state["totals"], state["winners"]) == ([14, 6, 0], [0])
    assert [round["counts"] for round in state["rounds"]] == [True, True, False, False]
    assert script.put(1, [seat(0, 5, 4, (5, 5))]).json["rounds"][3]["counts"]


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        ([seat(0, 11, 0)], (422, "tricks_range")),
        ([seat(0, 0, -1)], (422, "trees_range")),
        ([seat(0, 0, 10**30)], (422, "trees_range")),
        ([seat(4, 0, 0)], (422, "no_such_seat")),
        ([seat(-1, 0, 0)], (422, "no_such_seat")),
        ([seat(0, True, 0)], (400, "not_a_number")),
        ([seat(0, "4", 0)], (400, "not_a_number")),
        ([seat(0, 1.5, 0)], (400, "not_a_number")),
        ([seat(0, 1, 1), seat(0, 2, 2)], (400, "seats_once")),
        ([], (400, "seats_once")),
        ([4], (400, "not_an_object")),
        (None, (400, "not_a_list")),
    ],
)
def test_bad_seats_are_refused(script, seats, expected):
    assert refusal(script.put(1, seats)) == expected
    assert script.state["version"] == 0


@pytest.mark.postgres
@pytest.mark.parametrize("request_id", ["", "x" * 129, None, 7, "\ud800"])
def test_a_bad_request_id_is_malformed(script, request_id):
    assert script.put(1, [seat(0, 1, 1)], request=request_id).status_code == 400
