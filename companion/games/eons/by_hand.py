"""Manual adjustments, for effects of a card's text that the app does not know about."""

from dataclasses import replace
from typing import Any

from companion.games.eons.bodies import Tag
from companion.games.eons.cards import YIELDS
from companion.games.eons.create import put_focus
from companion.games.eons.cubes import Cubes
from companion.games.eons.places import Place, move_cubes
from companion.games.eons.universe import Limit, Universe
from companion.games.refusal import Malformed, Refusal

AMOUNTS = ("vp", "essence", "orbits", "clock")


def adjust(universe: Universe, what: str, whose: int | Tag | None, by: int) -> Universe:
    """Add `by` to a player's VP or Essence, to a number on a body, or to the clock."""

    def changed(now: int) -> int:
        if not by:
            raise Refusal("nothing_adjusted")
        if now + by < 0 and what != "vp":
            raise Refusal("adjusted_below_zero", now=now)
        return now + by

    if whose is None and what == "clock":
        return replace(universe, clock=changed(universe.clock))
    if isinstance(whose, int) and what in ("vp", "essence"):
        now = getattr(universe.players[whose], what)
        return universe.with_player(whose, **{what: changed(now)})
    if isinstance(whose, Tag) and what in YIELDS[(card := universe.body(whose).card).kind]:
        numbers: dict[str, Any] = {what: changed(getattr(card, what))}
        return universe.with_body(whose, card=replace(card, **numbers))
    raise Malformed("unknown_cell")


def shift(universe: Universe, cubes: Cubes, source: Place, target: Place) -> Universe:
    """Move cubes between any two places by hand. Refuse if nothing would move."""
    if not cubes or source == target:
        raise Refusal("nothing_adjusted")
    return move_cubes(universe, cubes, source, target)


def set_limit(universe: Universe, cubes: int) -> Universe:
    return replace(universe, set_limit=Limit(cubes, universe.clock))


def place_focus(universe: Universe, body: Tag) -> Universe:
    """Put a player's Focus marker on one of their stars or other bodies, as a manual adjustment.

    It counts as the one move of the marker that the phase allows.
    """
    if universe.has_focus(universe.body(body)):
        raise Refusal("nothing_adjusted")
    return put_focus(universe, body)


def give_focus(universe: Universe, body: Tag) -> Universe:
    """Put a player's Focus marker on one of their bodies, without using up their move of it.

    No page offers this move, but stored games contain it.
    """
    return universe.with_player(body.seat, focus=universe.body(body).id, focus_freed=False)
