import json
import os
import signal
import subprocess
import sys
from statistics import stdev

import pytest

from companion.referee import replay
from tests.support.commands import run
from tests.support.servers import COMMAND, environment

OWN_BOTS = """
def first(view, random):
    return view.legal_plays()[0]

def broken(view, random):
    import nowhere

def cheat(view, random):
    return view.legal_plays()[0]._replace(pledge=True)
"""


def rounds_in(path):
    return [replay(json.loads(line)) for line in path.read_text().splitlines()]


def simulated(options):
    return run("simulate", "--players", 3, "--seed", 1, *options.split())


@pytest.mark.parametrize("bot", ["random", "steady", "steady,random,coach"])
def test_the_summary_is_that_of_the_records_and_repeats_with_its_seed(tmp_path, bot):
    options = ["simulate", "--players", 3, "--count", 30, "--seed", 5, "--bot", bot, "--json"]
    result = run(*options, "--records", tmp_path / "rounds")
    assert (result.stdout, result.stderr) == (run(*options).stdout, "")

    seats = [tally for round in rounds_in(tmp_path / "rounds") for tally in round.tallies]
    points = [trees * (trees <= tricks) + 2 * (trees == tricks) for tricks, trees in seats]
    summary = json.loads(result.stdout)
    assert (summary["count"], len(seats)) == (30, 90)
    assert summary["mean_points"] == sum(points) / 90
    assert summary["mean_trees"] == sum(trees for _, trees in seats) / 90
    assert summary["harmony_rate"] == sum(tricks == trees for tricks, trees in seats) / 90
    for seat, own in enumerate(summary["seats"]):
        assert own["bot"] == (bot.split(",") * 3)[seat]
        assert own["mean_points"] == sum(points[seat::3]) / 30
        assert own["error"] == pytest.approx(stdev(points[seat::3]) / 30**0.5)
        assert own["harmony_rate"] == sum(tally.harmony for tally in seats[seat::3]) / 30


def test_whole_games_give_each_seats_wins_with_other_bonuses(tmp_path):
    options = f"--count 20 --bot steady --whole-games --bonuses 1,9 --records {tmp_path}/r --json"
    summary, rounds = json.loads(simulated(options).stdout), rounds_in(tmp_path / "r")
    wins, comebacks, points = [0, 0, 0], 0, [0, 0, 0]
    for first, last in zip(rounds[::2], rounds[1::2], strict=True):
        before = [tally.score(1) for tally in first.tallies]
        ranks = [(before[s] + t.score(9), t.score(9)) for s, t in enumerate(last.tallies)]
        winners = [seat for seat in range(3) if ranks[seat] == max(ranks)]
        comebacks += all(before[seat] < max(before) for seat in winners)
        for seat in range(3):
            wins[seat] += (seat in winners) / len(winners)
            points[seat] += ranks[seat][0]
    assert [20 * own["win_rate"] for own in summary["seats"]] == pytest.approx(wins)
    assert [20 * own["mean_points"] for own in summary["seats"]] == pytest.approx(points)
    assert summary["comeback_rate"] == comebacks / 20 > 0


def test_a_game_to_a_target_goes_on_until_somebody_reaches_it():
    summary = json.loads(
        simulated("--count 1 --bot steady --whole-games --target 30 --json").stdout
    )
    winner = max(summary["seats"], key=lambda own: own["win_rate"])
    assert winner["mean_points"] >= 30
    assert winner["error"] is None


def test_the_number_of_cores_changes_nothing(monkeypatch):
    said = set()
    for cores in (1, 3):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        said.add(simulated("--count 35 --whole-games --records -").output)
    assert len(said) == 1


def test_a_bot_can_be_a_function_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    said = simulated("--count 20 --bot steady,own_bots:first,random").stdout
    assert "Seat 1, own_bots:first: " in said
    refused = simulated("--count 20 --bot own_bots:cheat")
    assert refused.exit_code == 1
    assert "The bot own_bots:cheat chose pledge:" in refused.stderr
    assert "for seat 0 in trick 1" in refused.stderr
    with pytest.raises(
        RuntimeError, match="own_bots:broken failed for seat 1 in trick 1"
    ) as failed:
        simulated("--count 20 --bot steady,own_bots:broken,random")
    assert failed.value.__cause__.name == "nowhere"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--bot steady,coach", "2 bots for 3 players"),
        ("--bot clever", "random, steady, coach, module:function"),
        ("--bot math:pi", "math:pi is not a function"),
        ("--bot nowhere:bot", "No module named 'nowhere'"),
        ("--game eden --bot coach", "random, steady"),
        ("--game eden --target 20", "only for Eternity"),
        ("--target 20", "needs --whole-games"),
        ("--whole-games --bonuses 2;4", "like 2,4,7"),
    ],
)
def test_a_bad_choice_of_bots_or_rules_gets_its_cause(options, words):
    result = simulated(f"--count 1 {options}")
    assert result.exit_code
    assert words in result.stderr


@pytest.mark.parametrize("game", ["eternity", "eden"])
def test_an_unknown_bot_is_a_usage_error(game):
    assert simulated(f"--count 1 --game {game} --bot clever").exit_code == 2


KILLS_THE_COMMAND = """
import multiprocessing, os, signal

def bot(view, random):
    if command := multiprocessing.parent_process():
        os.kill(command.pid, signal.SIGTERM)
    return view.legal_plays()[0]
"""


def test_no_process_outlives_a_command_that_is_killed(tmp_path):
    (tmp_path / "killer.py").write_text(KILLS_THE_COMMAND)
    command = [*COMMAND, "simulate", "--players", "3", "--count", "100", "--bot", "killer:bot"]
    # The pool shares the command's output, so this returns only once all of them have ended.
    ended = subprocess.run(
        command, capture_output=True, cwd=tmp_path, env=environment(), timeout=60
    )
    assert ended.returncode == -signal.SIGTERM, ended.stderr
