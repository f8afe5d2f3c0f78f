"""Random legal entries: a whole round at a time, as the referee's bots played it."""

from companion.games.eternity.cells import cell_of
from companion.referee import deal, play_round


def options(players, random):
    return {"target": random.choice([None, 5, 20])}


def next_cells(pad, random):
    seed, number = random.getrandbits(32), pad.open_round.number
    tallies = play_round(deal(pad.deal.players, seed), seed).tallies
    return {cell_of(number, "seat", seat): tally._asdict() for seat, tally in enumerate(tallies)}
