"""The ACCOUNT phase: what bodies yield, and discarding down to the limit."""

from collections.abc import Collection

from companion.games.eons.bodies import Body
from companion.games.eons.cubes import NO_CUBES, Cubes
from companion.games.eons.places import STOCKPILE, move_cubes
from companion.games.eons.universe import Phase, Score, Universe
from companion.games.refusal import Refusal


def orbits(universe: Universe, seat: int) -> int:
    """Return how many orbits the seat's stars provide."""
    return sum(body.card.orbits for body in universe.bodies_of(seat))


def needing_orbits(universe: Universe, seat: int) -> list[Body]:
    """Return the player's planets that give income only when put in one of their stars' orbits.

    That is all of them but one that carries the player's Focus marker.
    """
    return [b for b in universe.bodies_of(seat) if b.is_planet and not universe.has_focus(b)]


def best_planets(universe: Universe, seat: int) -> list[int]:
    """Return the ids of the best planets for the seat to put in orbit.

    They are chosen by VP and then by Essence, which is also how the winner is decided.
    """
    planets = [body for body in needing_orbits(universe, seat) if body.card.vp >= 0]
    planets.sort(key=lambda body: (-body.card.vp, -body.card.essence))
    return sorted(body.id for body in planets[: orbits(universe, seat)])


def income(universe: Universe, seat: int, planets: Collection[int]) -> Score:
    """Return what the seat's bodies yield if the planets with these ids are in orbit."""
    rogues = {body.id for body in needing_orbits(universe, seat)}.difference(planets)
    cards = [body.card for body in universe.bodies_of(seat) if body.id not in rogues]
    return Score(sum(card.vp for card in cards), sum(card.essence for card in cards))


def excess(universe: Universe, seat: int) -> int:
    """Return how many cubes the seat must discard to get down to the limit."""
    held = len(universe.players[seat].reserve)
    return 0 if universe.limit is None else max(held - universe.limit, 0)


def lightest_discards(universe: Universe, seat: int) -> Cubes:
    """Return the cubes to discard down to the limit, choosing the cheapest to buy again."""
    discards, due = NO_CUBES, excess(universe, seat)
    for element, held in universe.players[seat].reserve:
        discards += Cubes.of(**{element: min(held, due - len(discards))})
    return discards


def settle(
    universe: Universe, seat: int, cycle: int, planets: Collection[int], discards: Cubes
) -> Universe:
    """Do one player's scoring phase (ACCOUNT): add their income and discard the given cubes.

    `planets` are the ids of the planets that they put in orbit, and so get income from.
    """
    if cycle != universe.cycle:
        raise Refusal("other_phase")
    universe.check_turn(Phase.ACCOUNT, seat)
    if not {body.id for body in needing_orbits(universe, seat)}.issuperset(planets):
        raise Refusal("planets_changed", seat=seat)
    if len(planets) > (room := orbits(universe, seat)):
        raise Refusal("too_few_orbits", seat=seat, orbits=room, planets=len(planets))
    if len(discards) != (due := excess(universe, seat)):
        raise Refusal("discard_count", seat=seat, due=due, chosen=len(discards))
    player, gain = universe.players[seat], income(universe, seat, planets)
    universe = universe.with_player(
        seat,
        vp=gain.vp + (0 if universe.options.afresh else player.vp),
        essence=player.essence + gain.essence,
        focus_freed=False,
    )
    return move_cubes(universe, discards, seat, STOCKPILE).done(seat)
