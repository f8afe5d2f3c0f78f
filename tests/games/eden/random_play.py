"""Random legal play, a cell at a time."""

from companion.games.eden.board import FACES
from companion.games.eden.cells import apply, move_cell
from companion.games.eden.game import start
from companion.games.eden.options import Colour


def options(players, random):
    return {
        "colours": random.sample([colour.value for colour in Colour], players),
        "stake": random.randrange(6),
        "tokens": random.choice([3, 4]),
        "any_roll": random.choice([False, True]),
    }


def next_cells(state, random):
    if state.rolled:
        move = random.choice(state.choices(state.rolled))
    else:
        move = state.move_for(random.choice(FACES))
    return {move_cell(state.moves + 1): move.value}


def states(players, options, random):
    """The game after each move, to its end."""
    state = start(players, options)
    while not state.finished:
        [(cell, value)] = next_cells(state, random).items()
        yield (state := apply(state, cell, value))
