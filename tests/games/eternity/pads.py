"""Pads built straight from cells, with no database."""

from companion.games.eternity.game import ETERNITY


def pad_of(rounds, cells=None, **options):
    typed = {
        f"round/{number}/seat/{seat}": {"tricks": tally[0], "trees": tally[1]}
        for number, tallies in enumerate(rounds, 1)
        for seat, tally in enumerate(tallies)
        if tally
    }
    return ETERNITY.replay(len(rounds[0]), options, typed | (cells or {}))


def move_cells(moves, number=1):
    return {f"round/{number}/move/{position}": move for position, move in enumerate(moves, 1)}


def tracked(players, *moves, **options):
    return ETERNITY.replay(players, options, move_cells(moves)).round(1)


def board(suit):
    return {"do": "board", "suit": suit}


def lead(seat):
    return {"do": "lead", "seat": seat}


def pledge(seat, suit, trees):
    return {"do": "pledge", "seat": seat, "suit": suit, "trees": trees}


def win(seat):
    return {"do": "win", "seat": seat}
