import json

import pytest

from companion.referee import deal, play_round, to_record
from tests.referee.eternity.scenes import after, arranged
from tests.support.commands import run

TALLY = {"tricks": [4, 3, 2, 1], "trees": [4, 3, 2, 1]}


def verdicts(*lines):
    text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
    result = run("verify", "-", "--json", input=text)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == (0 if all(answer["ok"] for answer in answers) else 1)
    return answers


@pytest.fixture
def record():
    return to_record(play_round(deal(4, 1), 1))


def test_a_legal_round_gives_its_tally_and_defaults_may_be_left_out():
    round = play_round(deal(3, 1), 1)
    record = to_record(round)
    plays = [
        {key: value for key, value in p.items() if value is not False} for p in record["plays"]
    ]
    short = {"hands": record["hands"], "start": record["start"], "plays": plays}
    tricks, trees = map(list, zip(*round.tallies, strict=True))
    expected = {"ok": True, "tricks": tricks, "trees": trees, "last_trick": round.last_trick}
    assert verdicts(record, short) == [expected, expected]


def test_the_first_illegal_play_is_named():
    round = arranged("sky-13..14", "sea-1..8 sea-13..14", "sky-1..9 sea-12", "earth-1..9 sea-9")
    record = to_record(after(round, "sea-14 sea-12 earth-1* sea-13 sky-1*"))
    record["plays"] += [{"seat": 2, "card": "earth-3"}, {"seat": 9, "card": "earth-4"}]
    reason = "Trick 2: seat 2 played Earth 3 but held Sea 9, and Sea was led."
    assert verdicts(record) == [{"ok": False, "play": 5, "reason": reason}]
    assert run("verify", "-", input=json.dumps(record)).stdout == f"Line 1: refused. {reason}\n"


@pytest.mark.parametrize(
    ("spoil", "play", "words"),
    [
        (lambda r: r["plays"].pop(), 39, "the record ends"),
        (lambda r: r["plays"].append(r["plays"][0]), 40, "round is over"),
        (lambda r: r["plays"][0].update(seat=1), 0, "seat 0 was next"),
        (lambda r: r["plays"][0].update(pledge=True), 0, "cannot be a pledge"),
        (lambda r: r["plays"][4].update(card=r["start"][0]), 4, "did not hold"),
        (lambda r: r["hands"][2].pop(), None, "Seat 2 should be dealt 10 cards, not 9"),
        (lambda r: r["aside"].append(r["start"][0]), None, "dealt twice"),
        (lambda r: r["start"].pop(), None, "starts with 2 cards"),
        (lambda r: r.update(leader=4), None, "no seat 4"),
        (lambda r: r.update(tiles=["sea"]), None, "once each"),
        (lambda r: r.update(hands=[]), None, "2 to 5 players"),
    ],
)
def test_illegal_rounds_and_bad_deals(record, spoil, play, words):
    spoil(record)
    [verdict] = verdicts(record)
    assert (verdict["ok"], verdict["play"]) == (False, play)
    assert words in verdict["reason"]


def test_a_tally_gets_a_witness_that_verifies_or_a_reason():
    possible, impossible = verdicts(TALLY, {"tricks": [7, 1, 1, 1], "trees": [7, 0, 0, 0]})
    assert verdicts(possible["witness"])[0].items() >= TALLY.items()
    assert impossible == {
        "ok": False,
        "reason": "Seat 0’s 7 trees need 4 pledges, and only 3 tricks were left for them.",
    }


def test_each_malformed_line_gets_its_own_answer(record):
    lines = ["{\r{", "", "[]", "[" * 9999, {}, TALLY | {"trees": [1]}, TALLY | {"leader": "0"}]
    lines += [TALLY | {"game": "go"}, record | {"start": ["sea-15"]}, record | {"plays": [7]}]
    *refused, last = verdicts(*lines, TALLY)
    assert [set(verdict) for verdict in refused] == [{"ok", "reason"}] * len(lines)
    assert last["ok"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_are_read(encoding):
    assert run("verify", "-", input=f"{json.dumps(TALLY)}\r\n\r\n".encode(encoding)).exit_code == 0


def test_bad_options_and_files_get_a_message(tmp_path):
    assert "--players" in run("simulate", "--players", 6, "--count", 1).stderr
    assert "No such file" in run("verify", tmp_path / "nothing").stderr
    result = run("simulate", "--players", 2, "--count", 1, "--records", tmp_path / "no/folder")
    assert (result.exit_code, "No such file" in result.stderr) == (1, True)
