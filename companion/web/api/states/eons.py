"""The state of a game of Eons in the API."""

from collections.abc import Sequence
from typing import Any, Literal

from companion.games.eons.bodies import Body
from companion.games.eons.cards import Kind
from companion.games.eons.cubes import ELEMENTS, Cubes
from companion.games.eons.entries import proposal
from companion.games.eons.game import scored_rounds
from companion.games.eons.universe import SIMULTANEOUS_PHASES, Phase, Universe
from companion.web.api.states.table import Answer, CommonState

Counts = dict[str, int]
"""A number of cubes for each element."""


class EonsBody(Answer):
    id: int
    seat: int
    name: str
    kind: Kind
    vp: int
    essence: int
    orbits: int
    elements: Counts
    focus: bool


class EonsRound(Answer):
    points: tuple[int, ...]


class EonsState(CommonState):
    game: Literal["eons"]
    cycle: int
    phase: Phase
    order: list[int]
    """The seats in playing order. Once play has begun, the highest ranked comes first."""

    waiting: list[int]
    turn: int | None
    entropy: int | None
    limit: int | None
    stockpile: Counts
    destroyed: Counts
    reserves: list[Counts]
    essence: list[int]
    bodies: list[EonsBody]
    rounds: list[EonsRound]
    moves: int
    proposals: list[dict[str, Any]]
    """While all players settle or collect at once, a suggested move for each waiting seat."""

    @classmethod
    def own_fields(cls, universe: Universe, _names: Sequence[str]) -> dict[str, Any]:
        unset = universe.phase == Phase.SETUP and not universe.clock
        return {
            "cycle": universe.cycle,
            "phase": Phase.OVER if universe.finished else universe.phase,
            "order": list(universe.order or universe.seats),
            "waiting": () if universe.finished else universe.waiting,
            "turn": None if universe.finished else universe.turn,
            "entropy": None if unset else universe.clock,
            "limit": universe.limit,
            "stockpile": _counts(universe.stockpile),
            "destroyed": _counts(universe.destroyed),
            "reserves": [_counts(player.reserve) for player in universe.players],
            "essence": [score.essence for score in universe.scores],
            "bodies": [_body(universe, body) for body in universe.bodies],
            "moves": universe.moves,
            "proposals": [proposal(universe, seat) for seat in universe.waiting]
            if universe.phase in SIMULTANEOUS_PHASES and not universe.finished
            else [],
            "rounds": [EonsRound(points=scored.points) for scored in scored_rounds(universe)],
        }


def _counts(cubes: Cubes) -> Counts:
    return {element: cubes[element] for element in ELEMENTS}


def _body(universe: Universe, body: Body) -> EonsBody:
    held: dict[str, Any] = {"elements": _counts(body.cubes), "focus": universe.has_focus(body)}
    return EonsBody(id=body.id, seat=body.seat, **body.card.as_json(), **held)
