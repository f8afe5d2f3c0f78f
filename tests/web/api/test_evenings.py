import pytest

from tests.support.evenings import CLUB, Evening
from tests.support.groups import token_for
from tests.support.scripts import refusal, seat


@pytest.mark.postgres
def test_an_evening_from_its_draw_to_its_winner(host):
    evening = Evening(host, CLUB[:7])
    assert evening.state["sittings"] == []
    assert evening.draw().status_code == 201
    four, three = evening.tables
    evening.play(four)
    assert refusal(evening.draw()) == (422, "tables_still_open")
    evening.play(three)
    assert [evening.scores[name] for name in four["players"]] == [1, 2 / 3, 1 / 3, 0]
    assert [evening.scores[name] for name in three["players"]] == [1, 0.5, 0]
    best = evening.state["standings"][0]
    assert (best["games"], best["points"], evening.state["finished"]) == (1, 25, False)
    assert evening.play_sitting().state["finished"]
    assert refusal(evening.draw()) == (422, "no_sitting_left")
    leaders = evening.call("GET", "/api/leaderboard").json["players"]
    assert [each["games"] for each in leaders] == [2] * 7


@pytest.mark.postgres
def test_a_request_that_is_sent_again_starts_and_draws_nothing(host):
    evening = Evening(host, request="once")
    assert Evening(host, request="once").page == evening.page
    assert evening.draw(request="first").status_code == 201
    assert evening.draw(request="first").status_code == 200
    for table in evening.tables:
        evening.play(table)
    assert len(evening.draw(request="first").json["sittings"]) == 1


def test_a_seed_gives_the_same_draw(host):
    one, same, other = (Evening(host, CLUB, seed=seed) for seed in (0, 0, 2))
    for evening in (one, same, other):
        evening.draw()
    assert one.seating == same.seating != other.seating


def test_the_standings_draw_seats_the_leaders_together(host):
    evening = Evening(host, draw="standings").play_sitting()
    leaders = list(evening.scores)[:4]
    evening.draw()
    assert sorted(evening.seating[0]) == sorted(leaders)


def test_corrections_flow_into_the_standings(host):
    evening = Evening(host, sittings=1).play_sitting()
    table = evening.tables[0]
    url, (first, second, *_) = f"/api/tables/{table['id']}", table["players"]
    evening.call("PUT", f"{url}/rounds/3", {"seats": [seat(0, 4, 3, was=(4, 4))]})
    assert (evening.scores[first], evening.scores[second]) == (2 / 3, 1)
    evening.call("PATCH", url, {"players": [first, "Zed", *table["players"][2:]]})
    assert (evening.scores[second], evening.scores["Zed"]) == (0, 1)
    evening.call("PATCH", url, {"ignored": True})
    assert evening.scores[first] == 0


def test_its_game_and_options_reach_every_table(host):
    (evening := Evening(host, CLUB[:9], game="eden", options={"tokens": 3})).draw()
    states = [evening.call("GET", f"/api/tables/{table['id']}").json for table in evening.tables]
    assert [(s["game"], s["options"], len(s["players"])) for s in states] == [
        ("eden", {"tokens": 3}, 3)
    ] * 3
    assert states[0]["evening"] == evening.links["id"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"players": CLUB[:5]}, (422, "evening_count")),
        ({"players": list(map(str, range(101)))}, (422, "evening_count")),
        ({"players": [*CLUB, "ana"]}, (422, "same_name")),
        ({"sittings": 0}, (422, "sittings_range")),
        ({"sittings": 21}, (422, "sittings_range")),
        ({"name": " "}, (422, "name_length")),
        ({"game": "chess"}, (422, "no_such_game")),
        ({"options": {"target": 0}}, (422, "target_range")),
        ({"draw": "swiss"}, (400, "not_a_choice")),
        ({"sittings": "3"}, (400, "not_a_number")),
    ],
)
def test_what_is_refused(host, body, expected):
    assert refusal(Evening(host, **body).started) == expected


def test_a_writing_token_can_host_and_the_walls_token_reads_only_its_own_evening(host):
    evening, other = Evening(host), Evening(host)
    writing, reading = token_for(host, "Desk"), token_for(host, "Wall", read_only="y")
    for token in (reading, evening.links["watch_token"]):
        evening.token = token
        assert evening.state["name"] == "Thursday"
        assert refusal(evening.draw()) == (403, "host_only")
    assert refusal(evening.call("GET", f"/api{other.page}")) == (404, "no_such_evening")
    evening.token = writing
    assert evening.draw().status_code == 201
