"""Éden's pages, in every state that looks different."""

from random import Random

from tests.games.eden.random_play import states
from tests.web.games.eden.tables import QUICK_GAME, SHORT_FORM, record_result, roll, send_moves

FOUR = ["Maximiliana-Theodora von Hohenzollern II", "Ben", "李", "W" * 40]


def pages(host):
    def start(names=FOUR, **fields):
        return host.start(names, "eden", **fields)

    found = {"new": "/new/eden", "opening": roll(start(stake="25"), 5, 2, 5, 1, 3).table}
    found |= {"result form": f"{host.table}/eden/result", "rules": f"{host.table}/rules"}

    send_moves(start(entry="any"), _up_to_a_crowded_choice())
    found |= {
        "choice": host.table,
        "watch choice": host.path_of("watch"),
        "log": f"{host.table}/log",
    }

    found["lost roll"] = roll(start(FOUR[:3]), 6, 1, 1, 6, 6, 2).table
    found["abandoned"] = roll(start(), 6, 1).abandon().table
    found["result"] = record_result(start(), 2, 4, 0, 3).table

    send_moves(start([FOUR[0], FOUR[3]], **SHORT_FORM), QUICK_GAME)
    found |= {"finished": host.table, "watch finished": host.path_of("watch")}
    return {f"{name} in Éden": path for name, path in found.items()}


def _up_to_a_crowded_choice():
    """Several tokens may move, one of them to capture, and another may not."""
    moves = []
    for state in states(4, {"any_roll": True}, Random(2)):
        moves.append(state.latest.value)
        race, rolled = state.race, state.rolled
        if rolled and race.blocked_tokens(rolled) and len(steps := race.movable(rolled)) > 2:
            met = {race.seat_at(step + rolled) for step in steps}
            if met - {None, race.turn}:
                return moves
    raise AssertionError("This game has no such choice.")
