"""Paying, moving cubes and removing bodies.

Cubes move only here, which keeps each in exactly one place.
"""

from dataclasses import replace
from typing import TypeAlias

from companion.games.eons.bodies import Tag
from companion.games.eons.cubes import Cubes
from companion.games.eons.universe import Universe
from companion.games.refusal import Refusal

STOCKPILE = "stockpile"
DESTROYED = "destroyed"

Place: TypeAlias = str | int | Tag
"""Where cubes can be: STOCKPILE, DESTROYED, a seat's reserve (its number) or a star (its Tag)."""


def cubes_at(universe: Universe, place: Place) -> Cubes:
    if isinstance(place, Tag):
        if not (body := universe.body(place)).is_star:
            raise Refusal("cubes_need_a_star")
        return body.cubes
    if isinstance(place, int):
        return universe.players[place].reserve
    return universe.stockpile if place == STOCKPILE else universe.destroyed


def check_held(universe: Universe, cubes: Cubes, place: Place) -> None:
    """Refuse unless `place` holds all of `cubes`."""
    if not (missing := cubes - cubes_at(universe, place)):
        return
    if isinstance(place, Tag):
        raise Refusal("cubes_missing", star=place.name, missing=missing)
    if isinstance(place, int):
        raise Refusal("cubes_missing", seat=place, missing=missing)
    raise Refusal("cubes_missing", place=place, missing=missing)


def move_cubes(universe: Universe, cubes: Cubes, source: Place, target: Place) -> Universe:
    if not cubes:
        return universe
    check_held(universe, cubes, source)
    universe = _with_cubes(universe, source, cubes_at(universe, source) - cubes)
    return _with_cubes(universe, target, cubes_at(universe, target) + cubes)


def pay(universe: Universe, seat: int, essence: int) -> Universe:
    if essence > (held := universe.players[seat].essence):
        raise Refusal("essence_missing", seat=seat, held=held, needed=essence)
    return universe.with_player(seat, essence=held - essence) if essence else universe


def _with_cubes(universe: Universe, place: Place, cubes: Cubes) -> Universe:
    if isinstance(place, Tag):
        return universe.with_body(place, cubes=cubes, fresh=universe.body(place).fresh & cubes)
    if isinstance(place, int):
        return universe.with_player(place, reserve=cubes)
    if place == STOCKPILE:
        return replace(universe, stockpile=cubes)
    return replace(universe, destroyed=cubes)


def remove(universe: Universe, body: Tag) -> Universe:
    """Remove a body, free any Focus on it and return its cubes to the stockpile.

    Losing a star or a planet also lowers the clock by one.
    """
    lost = universe.body(body)
    if universe.has_focus(lost):
        universe = universe.with_player(lost.seat, focus=None, focus_freed=True)
    universe = move_cubes(universe, lost.cubes, body, STOCKPILE)
    return replace(
        universe,
        bodies=tuple(other for other in universe.bodies if other.id != lost.id),
        clock=max(universe.clock - (lost.is_star or lost.is_planet), 0),
    )
