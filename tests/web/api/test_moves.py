"""Ordered play through the API, in all three games."""

from uuid import uuid4

import pytest

from tests.support.scripts import bearer


@pytest.fixture
def start(app):
    def start(game, **options):
        client, body = app.test_client(), {"game": game, "players": ["Ana", "Ben"]}
        table = client.post("/api/tables", json=body | {"options": options}).json

        def send(move=None, **more):
            url, body = f"/api/tables/{table['id']}/moves", {"request": uuid4().hex, "move": move}
            return client.post(url, json=body | more, headers=bearer(table["token"]))

        return send

    return start


def test_a_round_of_eternity_is_followed_and_scored(start):
    send = start("eternity")
    for suit in ("sky", "earth"):
        send({"do": "board", "suit": suit})
    assert send(take_back=True).json["in_play"]["board"] == ["sky"]
    assert send({"do": "board", "suit": "sky"}, position=2).json["in_play"]["trump"] == "sky"
    assert send({"do": "lead", "seat": 0}, position=2).status_code == 409
    send({"do": "lead", "seat": 0})
    send({"do": "pledge", "seat": 1, "suit": "sea", "trees": 1})
    states = [send({"do": "win", "seat": 0}, request=f"{n // 2}").json for n in range(14)]
    assert (states[-1]["rounds"][0]["tricks"], states[-1]["in_play"]["round"]) == ([7, 0], 2)


def test_eden_takes_a_face_or_rolls_itself(start):
    send = start("eden", any_roll=True)
    states = [send({"do": "roll", "face": face}).json for face in (5, 2, 3)]
    assert (states[-1]["first"], states[-1]["turn"]) == (0, 1)
    rolled = send({"do": "roll"}).json
    assert send(take_back=True).json["tokens"] == states[-1]["tokens"] != rolled["tokens"]
    assert send({"do": "roll"}).json["tokens"] == rolled["tokens"]


def test_eons_goes_through_its_phases(start):
    send = start("eons")
    state = send({"do": "begin", "seat": 0, "clock": 12}).json
    while state["phase"] == "create":
        state = send({"do": "pass", "seat": state["turn"]}).json
    assert state["phase"] == "account"
    after = [send(move).json for move in state["proposals"]][-1]
    assert (after["phase"] != "account", after["moves"]) == (True, state["moves"] + 2)
    assert send(take_back=True).json["phase"] == "account"


@pytest.mark.parametrize("game", ["eternity", "eden", "eons"])
def test_a_bad_move_is_refused(start, game):
    send = start(game)
    moves = [None, {}, {"do": []}, {"do": "roll", "face": "6"}, {"do": "win", "seat": "Ana"}]
    assert {send(move).status_code for move in moves} <= {400, 422}
    assert send(take_back=True).json["error"]["code"] == "no_moves"
