"""The OpenAPI document has every route, and what the routes take and give fits it."""

import json
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.support.phones import Phone
from tests.support.scripts import Script, bearer, seat, whole
from tests.support.sheets import counts, plays
from tests.support.worked_games import CLASSIC, DEAD_HEAT, NAMES
from tests.web.games.eden.tables import record_result, roll
from tests.web.games.eons.forms import HUSK, SUN, all_pass, begin, play


@pytest.fixture
def document(app):
    return app.test_client().get("/api/openapi.json").json


def path_of(rule):
    return re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule)


def closed(schema):
    """The document allows for fields to come. Today's answers must have none that it lacks."""
    return schema | {"additionalProperties": False} if "properties" in schema else schema


@pytest.fixture
def check(app, document):
    models = {name: closed(schema) for name, schema in document["components"]["schemas"].items()}

    def fit(value, content):
        schema = content["application/json"]["schema"] | {"components": {"schemas": models}}
        Draft202012Validator(schema).validate(value)

    def check(response, status):
        assert response.status_code == status
        sent = response.request
        rule, _ = app.url_map.bind("").match(sent.path, sent.method, return_rule=True)
        operation = document["paths"][path_of(rule)][sent.method.lower()]
        answers = operation["responses"]
        content = answers.get(str(status), answers.get(f"{status // 100}XX"))["content"]
        assert list(content) == [response.mimetype]
        if response.is_json:
            fit(response.json, content)
        if status < 300 and sent.method != "GET":
            sent.input_stream.seek(0)
            fit(json.load(sent.input_stream), operation["requestBody"]["content"])

    return check


def test_it_is_valid_openapi(document):
    assert [error.message for error in OpenAPIV31SpecValidator(document).iter_errors()] == []


def test_it_needs_no_token_and_has_every_route(app, document):
    assert document["openapi"].startswith("3.1.")
    assert {(path, method) for path in document["paths"] for method in document["paths"][path]} == {
        (path_of(rule), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    for schema in document["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)


def test_a_game_of_eternity_fits_it_with_its_refusals(app, check):
    script = Script(app, NAMES[:2])
    client, blank = script.client, (None, None)
    setup = {"players": NAMES, "options": {"target": 20}, "time_zone": None, "request": "a"}
    check(client.post("/api/tables", json=setup), 201)
    check(client.post("/api/tables", json={}), 400)
    check(client.get(script.url), 401)
    check(client.get(f"{script.url}/stream", headers=script.headers), 200)
    for path in ("/api/tables", "/api/players"):
        check(client.get(path, headers=script.headers), 200)
    move = {"request": "m", "move": {"do": "board", "suit": "sea"}}
    check(client.post(f"{script.url}/moves", json=move, headers=script.headers), 200)
    check(script.put(1, [seat(0, 4, 3, was=blank)], last_trick=None), 200)
    check(script.put(1, [seat(1, 1, 1)]), 200)  # It leaves a problem.
    check(script.put(1, [seat(1, 3, 2)]), 409)
    check(script.put(1, [seat(1, 3, 2, was=(1, 1))], last_trick=0, anyway=True), 200)
    check(script.put(4, whole(DEAD_HEAT[0])), 422)
    for number in (2, 3):
        check(script.put(number, whole(DEAD_HEAT[number - 1])), 200)
    for way in ("undo", "redo"):
        check(
            client.post(f"{script.url}/{way}", json={"request": way}, headers=script.headers), 200
        )


def test_every_games_state_fits_it(app, check):
    def read(phone):
        check(phone.client.get(f"/api{phone.table}", headers=bearer(phone.token)), 200)

    read(host := Phone(app).start().play(CLASSIC))
    read(roll(host.start(NAMES[:2], "eden", entry="any"), 2, 1, 3, 4, 1))
    read(record_result(host, 4, 1))
    read(host.start(NAMES, "eons"))
    read(all_pass(play(begin(host), SUN, HUSK)).tap("Settle all"))
    counts(plays("a", scores=("3.5", "")), group=host.group_id)
    read(host.open("/").follow("result only"))


@pytest.mark.parametrize("field", [{"totals": "none"}, {"surprise": 1}])
def test_an_answer_that_strays_is_caught(app, check, field):
    script = Script(app)
    response = script.client.get(script.url, headers=script.headers)
    response.set_data(json.dumps(json.loads(response.data) | field))
    with pytest.raises(ValidationError):
        check(response, 200)
