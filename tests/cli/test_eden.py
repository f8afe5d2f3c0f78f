import json
from collections import Counter

import pytest

from companion.games.eden.board import ARMS
from companion.games.eden.race import Race
from companion.referee.eden.records import record_of
from companion.referee.eden.simulation import simulate, steady_bot
from tests.support.commands import run


def verify(record):
    result = run("verify", "-", "--json", input=json.dumps(record))
    verdict = json.loads(result.stdout)
    assert result.exit_code == (0 if verdict["ok"] else 1)
    return verdict


@pytest.fixture
def record():
    [game] = simulate(2, 1, seed=1)
    return record_of(2, game.first, game.turns)


@pytest.mark.parametrize("bot", ["random", "steady"])
@pytest.mark.parametrize("players", ARMS)
def test_simulated_games_end_verify_and_repeat_with_their_seed(tmp_path, players, bot):
    options = ["--game", "eden", "--players", players, "--count", 6, "--seed", 3, "--bot", bot]
    printed = run("simulate", *options, "--json", "--records", tmp_path / "games").stdout
    assert printed == run("simulate", *options, "--json").stdout

    records = list(map(json.loads, (tmp_path / "games").read_text().splitlines()))
    winners = Counter(verify(record)["winner"] for record in records)
    summary = json.loads(printed)
    assert (summary["count"], len(records)) == (6, 6)
    assert summary["wins"] == [winners[seat] for seat in range(players)]
    assert summary["mean_turns"] == sum(len(record["turns"]) for record in records) / 6


def test_records_pipe_into_verify_and_five_cannot_play():
    games = run("simulate", "--game", "eden", "--players", 2, "--count", 1, "--records", "-")
    assert "Turns in a game" in games.stderr
    assert run("verify", "-", input=games.stdout).stdout.startswith("Line 1: legal. Seat ")
    assert "2 to 4" in run("simulate", "--game", "eden", "--players", 5, "--count", 1).stderr


@pytest.mark.parametrize(
    ("roll", "step", "reason"),
    [
        (3, 0, "Turn 2. A token needs a 6 to leave prison."),
        (6, None, "Turn 2. Seat 0 has a token that can move 6, and must move it."),
        (6, 6, "Turn 2. Seat 0 has no token to move on step 6."),
        (7, None, "Turn 2. A roll must be a number from 1 to 6."),
    ],
)
def test_the_first_illegal_turn_is_named(roll, step, reason):
    record = record_of(2, 1, [(6, 0), (roll, step), (9, 9)])
    assert verify(record) == {"ok": False, "play": 1, "reason": reason}


def test_a_record_must_end_with_the_winning_move(record):
    turns = record["turns"]
    assert verify(record | {"turns": turns[:-1]})["play"] == len(turns) - 1
    assert verify(record | {"turns": turns + turns[:1]})["play"] == len(turns)


def test_a_record_may_have_options():
    record = record_of(2, 0, [(3, 0), (1, None)]) | {"options": {"any_roll": True}}
    assert "must" in verify(record)["reason"]


@pytest.mark.parametrize("fields", [{"players": 5}, {"first": 2}], ids=str)
def test_a_bad_set_up_has_no_play(record, fields):
    assert verify(record | fields)["play"] is None


@pytest.mark.parametrize(
    "fields", [{"turns": None}, {"turns": [{"roll": "6"}]}, {"players": "2"}, {"game": []}], ids=str
)
def test_a_malformed_record_gets_a_reason_alone(record, fields):
    assert set(verify(record | fields)) == {"ok", "reason"}


def test_the_steady_bot_captures_before_it_runs():
    race = Race(ARMS[2], ((24, 40), (2, 0)), 0)
    assert [steady_bot(race, roll, race.movable(roll), None) for roll in (2, 3)] == [24, 40]
