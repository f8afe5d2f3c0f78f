"""The FUSION phase: stars fuse or die, and then their owners collect."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.games.eons.bodies import Body, Tag
from companion.games.eons.cubes import NO_CUBES, Cubes
from companion.games.eons.places import STOCKPILE, move_cubes, pay, remove
from companion.games.eons.steps import Step
from companion.games.eons.universe import Phase, Universe
from companion.games.refusal import Refusal

_URANIUM = Cubes.of(uranium=1)


def yet_to_fuse(universe: Universe, seat: int) -> list[Body]:
    """Return the seat's stars that have not fused in this cycle."""
    return [body for body in universe.bodies_of(seat) if body.is_star and not body.fused]


def to_collect(universe: Universe, seat: int) -> list[Body]:
    """Return the seat's stars that hold new cubes to collect."""
    return [body for body in universe.bodies_of(seat) if body.fresh]


def max_repeats(universe: Universe, star: Body, step: Step, returned: Cubes = NO_CUBES) -> int:
    """Return how many times the star could make this fusion step.

    `returned` is what its other steps give back to the stockpile.
    """
    bounds = [star.cubes[element] // count for element, count in step.spent]
    stock = universe.stockpile + returned
    bounds += [stock[element] // count for element, count in step.made - step.spent]
    if step.essence:
        bounds.append(universe.players[star.seat].essence // step.essence)
    return min(bounds)


def possible_steps(universe: Universe, star: Body, steps: Iterable[Step]) -> dict[Step, int]:
    """Return the fusion steps that the star could make, each with the most times it could.

    Steps that are possible without the others come first, and then those that cost less Essence.
    """
    alone = {step: max_repeats(universe, star, step) for step in steps}
    offers = {}
    for step in sorted(alone, key=lambda step: (not alone[step], step.essence)):
        others = (other.spent * times for other, times in alone.items() if other != step)
        if most := max_repeats(universe, star, step, sum(others, NO_CUBES)):
            offers[step] = most
    return offers


def must_fuse(universe: Universe, star: Body, steps: Iterable[Step]) -> bool:
    """Return whether the star is obliged to fuse, which it is if it can make a step for free.

    Nobody is made to pay Essence, the game's currency.
    """
    return any(max_repeats(universe, star, step) for step in steps if not step.essence)


def fuse(universe: Universe, star: Tag, steps: Sequence[tuple[Step, int]]) -> Universe:
    """Make each fusion step on the star, the given number of times.

    All spent cubes leave before any are made, so that new cubes cannot fuse again.
    """
    _check_due(universe, star)
    if not steps:
        raise Refusal("no_fusion_step")
    spent = sum((step.spent * times for step, times in steps), NO_CUBES)
    made = sum((step.made * times for step, times in steps), NO_CUBES)
    universe = move_cubes(universe, spent, star, STOCKPILE)
    universe = move_cubes(universe, made, STOCKPILE, star)
    universe = pay(universe, star.seat, sum(step.essence * times for step, times in steps))
    return universe.with_body(star, fresh=made, fused=True)


def die(universe: Universe, star: Tag) -> Universe:
    """Remove a star that is due to fuse, and give its owner a uranium if the stockpile has one."""
    _check_due(universe, star)
    universe = remove(universe, star)
    return move_cubes(universe, _URANIUM & universe.stockpile, STOCKPILE, star.seat)


def collect(
    universe: Universe, seat: int, cycle: int, taken: Sequence[tuple[Tag, Cubes]]
) -> Universe:
    """Move the `taken` new cubes from the seat's stars to its reserve, and end its collecting."""
    if cycle != universe.cycle:
        raise Refusal("other_phase")
    universe.check_turn(Phase.COLLECT, seat)
    for star, cubes in taken:
        fresh = universe.body(star).fresh
        if star.seat != seat or not fresh.holds(cubes):
            raise Refusal("only_new_cubes")
        universe = move_cubes(universe, cubes, star, seat).with_body(star, fresh=fresh - cubes)
    bodies = (replace(b, fresh=NO_CUBES) if b.seat == seat else b for b in universe.bodies)
    return replace(universe, bodies=tuple(bodies))


def _check_due(universe: Universe, star: Tag) -> None:
    """Refuse unless it is the turn of the star's owner in FUSION and the star has yet to fuse."""
    universe.check_turn(Phase.FUSION, star.seat)
    if universe.body(star) not in yet_to_fuse(universe, star.seat):
        raise Refusal("not_due_to_fuse", body=star.name)
