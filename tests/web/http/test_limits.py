import pytest
from limits import parse_many

from companion.store.ledger.entries import recording
from companion.web.http.limits import RATES
from tests.support.phones import Phone
from tests.support.scripts import Script, refusal, seat

TWO = {"players": ["Ana", "Ben"]}


def at_address(app, address):
    phone = Phone(app)
    phone.client.environ_base["REMOTE_ADDR"] = address
    return phone.open("/")


@pytest.mark.parametrize(
    ("guesser", "neighbour", "elsewhere"),
    [("192.0.2.1", "192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")],
)
def test_guessing_codes_is_stopped_but_scanning_and_playing_are_not(
    app, host, guesser, neighbour, elsewhere
):
    join, [code] = host.link("join"), host.follow("Invite").texts(".code")
    for _ in range(25):
        assert at_address(app, guesser).tap("Join", code=code).status == 200
    phone = at_address(app, guesser)
    assert [phone.tap("Join", code="GUESS2").status for _ in range(21)] == [404] * 20 + [429]
    assert "wait 1 minute" in at_address(app, neighbour).tap("Join", code=code).notice
    assert at_address(app, elsewhere).tap("Join", code=code).status == 200
    assert phone.open(join).tap("Ben").save({1: (3, 2)}).status == 200


def test_strangers_cannot_use_up_a_groups_new_tables(app, monkeypatch):
    monkeypatch.setitem(RATES, "new_tables", parse_many("2/hour"))
    inside, client = Script(app), app.test_client()
    Script(app)
    refused = client.post("/api/tables", json=TWO)
    assert (refusal(refused), refused.headers["Retry-After"]) == (
        (429, "too_many_new_tables"),
        "3600",
    )
    assert "Too many new games" in Phone(app).start().notice
    own = [client.post("/api/tables", json=TWO, headers=inside.headers) for _ in range(3)]
    assert [response.status_code for response in own] == [201, 201, 429]


def test_a_full_table_takes_no_more_entries_but_still_answers(app, monkeypatch):
    monkeypatch.setattr(recording, "MOST_ENTRIES", 2)
    script = Script(app)
    script.put(1, [seat(0, 1, 1)], request="first")
    script.put(1, [seat(1, 1, 1)])
    assert refusal(script.put(1, [seat(2, 1, 1)])) == (429, "too_many_entries")
    assert script.put(1, [seat(0, 1, 1)], request="first").json["version"] == 2
    assert [script.put(1, [seat(0, 1, 1)]).status_code for _ in range(3)] == [200, 200, 429]


def test_json_may_be_20_levels_deep(app):
    def nested(levels):
        body = f'{{"players": ["A", "B"], "x": {"[" * (levels - 1)}{"]" * (levels - 1)}}}'
        return app.test_client().post("/api/tables", data=body)

    assert nested(20).status_code == 201
    assert refusal(nested(21)) == (400, "too_deep")
