"""Turning what a table enters into changes for the ledger.

Each value's shape is validated first, so that a conflict can be put in words. Whether the move is
legal is checked when the ledger replays it.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from companion.games.eons import account
from companion.games.eons.cells import RESULT, move_cell, read_result
from companion.games.eons.fusion import must_fuse, to_collect, yet_to_fuse
from companion.games.eons.moves import read_move
from companion.games.eons.steps import Step
from companion.games.eons.universe import SIMULTANEOUS_PHASES, Phase, Universe
from companion.games.game import Cell, Change, Value
from companion.games.refusal import Malformed, Refusal


def enter_move(universe: Universe, position: int, move: Value) -> list[Change]:
    read_move(move, len(universe.players))
    if universe.result:
        raise Refusal("universe_ended")
    if not 1 <= position <= universe.moves + 1:
        raise Refusal("universe_moved_on")
    if move["do"] == "limit" and universe.phase == Phase.ACCOUNT:
        for seat in set(universe.seats) - set(universe.waiting):
            if (held := len(universe.players[seat].reserve)) > move["cubes"]:
                raise Refusal("settled_over_limit", seat=seat, held=held)
    return [Change(move_cell(position), None, move)]


def check_death(universe: Universe, move: Value, steps: Iterable[Step]) -> None:
    """Refuse a move that lets a star die, if it could make one of the fusion `steps` for free.

    Replaying the game cannot check this, as it does not know the steps from the group's other
    games.
    """
    star = read_move(move, len(universe.players)).details["star"]
    for body in yet_to_fuse(universe, star.seat):
        if body.tag == star and must_fuse(universe, body, steps):
            raise Refusal("star_must_fuse", body=star.name)


def enter_together(
    universe: Universe, cells: Mapping[Cell, Value], moves: Sequence[Value], rest_only: bool = False
) -> list[Change]:
    """Return the changes that record moves which the players make at once, in any order.

    These are scoring ("settle") and taking cubes from stars ("collect"). Each takes the next free
    move number. A seat's second try gets the number of its first, and so is either a duplicate or a
    conflict. With `rest_only`, seats that are already done are skipped.
    """
    for move in moves:
        if "cycle" not in read_move(move, len(universe.players)).details:
            raise Malformed("unknown_cell")
    oldest = min((move["cycle"] for move in moves), default=universe.cycle)
    together = (c for c in map(move_cell, range(universe.moves, 0, -1)) if "cycle" in cells[c])
    made = {
        _move_key(cells[c]): c for c in takewhile(lambda c: cells[c]["cycle"] >= oldest, together)
    }
    changes, position = [], universe.moves
    for move in moves:
        if _move_key(move) not in made:
            changes.append(Change(move_cell(position := position + 1), None, move))
        elif not rest_only:
            changes.append(Change(made[_move_key(move)], None, move))
    if universe.result:
        raise Refusal("universe_ended")
    return changes[::-1]  # The log lists the latest move first, and it is taken back first.


def check_still_proposed(universe: Universe, shown: Iterable[Value]) -> None:
    """Refuse if a move that the page suggested for a waiting player is now out of date.

    Moves that all players make at once carry no move number that would reveal an outdated page.
    """
    for move in shown:
        seat = read_move(move, len(universe.players)).details.get("seat")
        if (
            universe.phase in SIMULTANEOUS_PHASES
            and seat in universe.waiting
            and move != proposal(universe, seat)
        ):
            raise Refusal("universe_moved_on")


def check_nothing_to_choose(universe: Universe, proposals: Iterable[Value]) -> None:
    """Refuse these proposed moves if any is for a waiting seat that has a choice to make.

    One tap must not decide for a player who may be choosing on another phone.
    """
    for move in proposals:
        seat = read_move(move, len(universe.players)).details.get("seat")
        if seat in universe.waiting and has_a_choice(universe, seat):
            raise Refusal("may_be_choosing", seat=seat)


def has_a_choice(universe: Universe, seat: int) -> bool:
    """Return whether the player has anything to decide in the scoring or cube-collecting phase.

    In scoring, that is which planets to put in orbit or which cubes to discard.
    """
    if universe.phase != Phase.ACCOUNT:
        return universe.phase == Phase.COLLECT
    orbiting = account.orbits(universe, seat) and account.needing_orbits(universe, seat)
    return bool(orbiting or account.excess(universe, seat))


def proposal(universe: Universe, seat: int) -> Value:
    """Return the move to suggest to a player in the scoring or cube-collecting phase.

    In scoring (ACCOUNT) it has the best planets and the cheapest discards. Otherwise it collects
    every new cube.
    """
    part = {"seat": seat, "cycle": universe.cycle}
    if universe.phase == Phase.ACCOUNT:
        planets = account.best_planets(universe, seat)
        discards = account.lightest_discards(universe, seat).as_json()
        return {"do": "settle", **part, "planets": planets, "discards": discards}
    stars = to_collect(universe, seat)
    taken = [{"star": star.tag.as_json(), "cubes": star.fresh.as_json()} for star in stars]
    return {"do": "collect", **part, "taken": taken}


def take_back(universe: Universe, position: int, move: Value) -> list[Change]:
    """Return the change that erases a move. Refuse if a later move has been made."""
    read_move(move, len(universe.players))
    if position < max(universe.moves, 1):
        raise Refusal("universe_moved_on")
    return [Change(move_cell(position), move, None)]


def enter_result(universe: Universe, was: Value, now: Value) -> list[Change]:
    """Return the change that saves a typed result, or erases it if `now` is None."""
    if now is not None:
        read_result(now, len(universe.players))
    return [Change(RESULT, was, now)]


def _move_key(move: Value) -> tuple[str, int, int]:
    """Return what identifies a move that all players make at once: its kind, cycle and seat."""
    return move["do"], move["cycle"], move["seat"]
