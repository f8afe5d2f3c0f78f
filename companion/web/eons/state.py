"""Where a game of Eons stands, in the API."""

from typing import Any

from companion.games.eons.bodies import Body
from companion.games.eons.cubes import ELEMENTS, Cubes
from companion.games.eons.game import scored_rounds
from companion.games.eons.universe import Phase, Universe
from companion.web.screen import Names


def as_json(universe: Universe, _names: Names) -> dict[str, Any]:
    unset = universe.phase == Phase.SETUP and not universe.clock
    return {
        "cycle": universe.cycle,
        "phase": Phase.OVER if universe.finished else universe.phase,
        "order": universe.order,
        "waiting": () if universe.finished else universe.waiting,
        "turn": None if universe.finished else universe.turn,
        "entropy": None if unset else universe.clock,
        "limit": universe.limit,
        "stockpile": _counts(universe.stockpile),
        "destroyed": _counts(universe.destroyed),
        "reserves": [_counts(player.reserve) for player in universe.players],
        "essence": [score.essence for score in universe.scores],
        "bodies": [_body(universe, body) for body in universe.bodies],
        "rounds": [{"points": scored.points} for scored in scored_rounds(universe)],
    }


def _counts(cubes: Cubes) -> dict[str, int]:
    return {element: cubes[element] for element in ELEMENTS}


def _body(universe: Universe, body: Body) -> dict[str, Any]:
    held = {"elements": _counts(body.cubes), "focus": universe.has_focus(body)}
    return {"id": body.id, "seat": body.seat, **body.card.as_json(), **held}
