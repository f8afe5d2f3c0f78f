import pytest

from tests.support.phones import Phone
from tests.support.scripts import Script, bearer, refusal, seat
from tests.support.worked_games import CLASSIC

TWO = {"game": "eternity", "players": ["Ana", "Ben"]}


@pytest.fixture
def client(app):
    return app.test_client()


def test_a_token_puts_the_table_into_its_group(app, client):
    first = Script(app)
    response = client.post("/api/tables", json=TWO, headers=first.headers)
    assert (response.status_code, response.json["token"]) == (201, first.table["token"])
    assert (
        client.get(f"/api/tables/{response.json['id']}", headers=first.headers).status_code == 200
    )


def test_null_means_left_out(client):
    nulls = {"request": None, "time_zone": None, "options": {"target": None, "dealer": None}}
    assert client.post("/api/tables", json=TWO | nulls).status_code == 201


def test_a_request_id_makes_starting_safe_to_retry(app, client):
    headers, body = Script(app).headers, TWO | {"request": "once"}
    ids = {client.post("/api/tables", json=body, headers=headers).json["id"] for _ in range(2)}
    assert len(ids) == 1


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"players": ["Ana"]}, (422, "player_count")),
        ({"players": list("abcdef")}, (422, "player_count")),
        ({"players": ["Sam", "sam "]}, (422, "same_name")),
        ({"players": ["Zoé", "Zoe\u0301"]}, (422, "same_name")),
        ({"players": ["Ana", " \u200b\u3164"]}, (422, "name_length")),
        ({"players": ["Ana", "x" * 41]}, (422, "name_length")),
        ({"players": ["Ana", "B\nen"]}, (422, "name_unprintable")),
        ({"players": ["Ana", 7]}, (400, "not_text")),
        ({"players": "Ana"}, (400, "not_a_list")),
        ({"game": "chess"}, (422, "no_such_game")),
        ({"options": {"target": 0}}, (422, "target_range")),
        ({"options": {"\ud800": 0}}, (400, "unknown_option")),
        ({"options": []}, (400, "not_an_object")),
        ({"time_zone": "../x"}, (422, "no_such_time_zone")),
    ],
)
def test_a_bad_setup_is_refused(client, fields, expected):
    assert refusal(client.post("/api/tables", json=TWO | fields)) == expected


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[]", 400), (b"\xff", 400), (b"[" * 50_000, 400), (b" " * 70_000, 413)],
    ids=["cut short", "a list", "not UTF-8", "too deep", "too large"],
)
def test_a_bad_body_gets_a_json_error(client, body, status):
    assert refusal(client.post("/api/tables", data=body))[0] == status


def test_unknown_addresses_and_methods_get_json_errors(client):
    assert refusal(client.get("/api/nothing")) == (404, "not_found")
    assert refusal(client.delete("/api/tables")) == (405, "method_not_allowed")


@pytest.mark.parametrize("path", ["", "/stream"])
def test_who_may_read(app, client, path):
    script = Script(app)
    url = script.url + path
    assert client.get(url, headers=bearer(script.table["watch_token"])).status_code == 200
    assert refusal(client.get(url)) == (401, "unknown_token")
    assert refusal(client.get(url, headers=bearer("guess"))) == (401, "unknown_token")
    other = Script(app).table
    for token in (other["token"], other["watch_token"]):
        assert refusal(client.get(url, headers=bearer(token))) == (404, "no_such_table")


def test_a_watch_token_writes_nothing(app, client):
    script = Script(app)
    script.headers = bearer(script.table["watch_token"])
    assert refusal(script.put(1, [seat(0, 1, 1)])) == (403, "read_only")
    assert refusal(client.post("/api/tables", json=TWO, headers=script.headers))[0] == 403


def test_a_watch_token_reads_the_rematch(app, client):
    script = Script(app)
    script.play(CLASSIC)
    Phone(app).open(script.table["join_url"]).tap("Ben").tap("Rematch")
    url = f"/api/tables/{script.state['rematch']}"
    assert client.get(url, headers=bearer(script.table["watch_token"])).json["version"] == 0


def test_a_cookie_is_no_token(host):
    assert refusal(host.client.get(f"/api{host.table}", base_url=host.site))[0] == 401
