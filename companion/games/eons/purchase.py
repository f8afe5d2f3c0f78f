"""The PURCHASE phase: buying elements from the stockpile."""

from companion.games.eons.cubes import PRICES, Cubes
from companion.games.eons.places import STOCKPILE, move_cubes, pay
from companion.games.eons.universe import Phase, Universe
from companion.games.refusal import Refusal


def price(cubes: Cubes) -> int:
    return sum(cubes[element] * each for element, each in PRICES.items())


def most_to_buy(universe: Universe, seat: int, element: str) -> int:
    return min(universe.stockpile[element], universe.players[seat].essence // PRICES[element])


def buy(universe: Universe, seat: int, cubes: Cubes) -> Universe:
    universe.check_turn(Phase.PURCHASE, seat)
    if cubes["uranium"]:
        raise Refusal("uranium_not_for_sale")
    return pay(move_cubes(universe, cubes, STOCKPILE, seat), seat, price(cubes)).done(seat)
