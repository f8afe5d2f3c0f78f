"""A body leaving play, and what that does to the clock."""

from dataclasses import replace

from companion.games.eons.bodies import Tag
from companion.games.eons.places import STOCKPILE, move_cubes
from companion.games.eons.universe import Universe


def remove(universe: Universe, body: Tag) -> Universe:
    lost = universe.body(body)
    if universe.has_focus(lost):
        universe = universe.with_player(lost.seat, focus=None, focus_freed=True)
    universe = move_cubes(universe, lost.cubes, body, STOCKPILE)
    return replace(
        universe,
        bodies=tuple(other for other in universe.bodies if other.id != lost.id),
        clock=max(universe.clock - (lost.is_star or lost.is_planet), 0),
    )
