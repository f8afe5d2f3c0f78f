import pytest

from tests.support.phones import Phone
from tests.support.scripts import bearer, refusal
from tests.web.games.eden.tables import SHORT_FORM, record_result, roll


def post(app, players=("Ana", "Ben", "Chloé"), **body):
    return app.test_client().post("/api/tables", json={"game": "eden", "players": players} | body)


def test_the_api_starts_a_game_without_options_and_says_where_it_stands(app):
    table = post(app).json

    def state():
        url = f"/api/tables/{table['id']}"
        return app.test_client().get(url, headers=bearer(table["token"])).json

    assert state().items() >= {"first": None, "turn": 0, "pot": 3, "totals": [0, 0, 0]}.items()
    roll(Phone(app).open(table["join_url"]).tap("Ana"), 1, 5, 2, 6, 1, 1, 6)
    expected = {"first": 1, "turn": 1, "roll": 6, "movable": [0, 6], "finished": False}
    assert state().items() >= expected.items()
    assert state()["tokens"] == [[0, 0, 0, 0], [0, 0, 0, 6], [0, 0, 0, 0]]


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"players": list("ABCDE")}, (422, "player_count")),
        ({"options": {"colours": ["red", "blue"]}}, (422, "eden_colour_each")),
        ({"options": {"colours": ["red", "blue", []]}}, (400, "not_a_choice")),
        ({"options": {"stake": -1}}, (422, "eden_stake_range")),
        ({"options": {"tokens": 5}}, (400, "not_a_choice")),
        ({"options": {"target": 5}}, (400, "unknown_option")),
    ],
)
def test_bad_options(app, body, answer):
    assert refusal(post(app, **body)) == answer


def test_colours_go_with_their_row_and_a_rematch_keeps_every_option(app):
    fields = {"colours-0": "yellow", "stake": "5"} | SHORT_FORM
    host = Phone(app).start(["Ana", "", "Ben"], "eden", **fields)
    first = host.table
    record_result(host, 3, 0).tap("Rematch")
    assert host.table != first
    assert host.texts("h1") == ["Éden, 3 tokens"]
    assert host.texts(".who small") == [
        "Pot: 10 counters",
        "Yellow · 3 in prison",
        "Green · 3 in prison",
    ]
    assert "Prison → 3" in roll(host, 2, 1, 3).text


def test_a_clash_of_colours_is_explained_and_loses_nothing(app):
    host = Phone(app).start(["Ana", "Ben"], "eden", stake="7", **{"colours-0": "blue"})
    assert host.notice == "Ana and Ben have the same colour. Give each player a different one."
    assert "Pot: 14 counters" in host.tap("Start", **{"colours-1": "red"}).text


def test_a_clash_of_colours_names_its_own_players(app):
    host = Phone(app).start(["Ana", "", "Chloé", "Dev"], "eden", **{"colours-3": "green"})
    assert (host.status, host.notice.startswith("Chloé and Dev have the same")) == (422, True)
    assert host.texts("#colours legend") == ["Ana", "Player 2", "Chloé", "Dev"]
    answer = post(app, options={"colours": ["red", "blue", "red"]})
    assert refusal(answer) == (422, "eden_colour_each")
    assert "Player 1 and Player 3" in answer.text


def test_the_rules_know_the_options(app, host):
    assert "Only a 6" in host.follow("The rules in short").text
    rules = Phone(app).start(["Ana", "Ben"], "eden", **SHORT_FORM).follow("The rules").text
    assert "with any roll" in rules
    assert "all 3 tokens" in rules
