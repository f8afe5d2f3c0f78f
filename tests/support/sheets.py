"""Small files to import, and what the commands make of them."""

import json

from tests.support.commands import run
from tests.support.worked_games import CLASSIC, NAMES


def played(match=1, day="2026-03-14", rounds=CLASSIC, names=NAMES):
    return [
        f"{match},{day},{number},{name},{tricks},{trees},"
        for number, tallies in enumerate(rounds, 1)
        for name, (tricks, trees) in zip(names, tallies, strict=True)
    ]


def result(match, day, **totals):
    return [f"{match},{day},,{name},,,{total}" for name, total in totals.items()]


def sheet(*games):
    rows = ["match,date,round,player,tricks,trees,points", *(row for g in games for row in g)]
    return "\n".join(rows).encode()


def plays(*uuids, scores=("9", "5")):
    """A BG Stats file in which Ana beats Ben, the same way each time."""
    seats = [
        {"playerRefId": seat, "score": score, "winner": seat == 0}
        for seat, score in enumerate(scores)
    ]
    play = {"gameRefId": 1, "playDate": "2026-03-14 20:00:00", "playerScores": seats}
    return json.dumps(
        {
            "games": [{"id": 1, "name": "Eternity", "bggId": 206471}],
            "players": [{"id": seat, "name": name} for seat, name in enumerate(NAMES)],
            "plays": [play | {"uuid": uuid} for uuid in uuids],
        }
    ).encode()


def imported(content, *options, group="Club"):
    into = ["--group", group] if group else []
    answer = run("import", "-", "--json", *into, *options, input=content)
    assert answer.exit_code == 0, answer.stderr
    return json.loads(answer.stdout)


def counts(content, *options, group="Club"):
    report = imported(content, *options, group=group)
    return report["added"], report["known"]


def refused(content, *options, group="Club"):
    answer = run("import", "-", "--group", group, *options, input=content)
    assert (answer.exit_code, answer.stdout) == (1, "")
    return answer.stderr


def exported(format="archive", group="Club"):
    answer = run("export", "--group", group, "--format", format)
    assert answer.exit_code == 0, answer.stderr
    return answer.stdout_bytes
