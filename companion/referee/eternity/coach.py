"""The coach, which judges each legal play by playing the round out many times."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from companion.games import shapes
from companion.games.eternity.following import Play
from companion.games.refusal import Refusal
from companion.referee.eternity.unseen import possible_hands
from companion.referee.eternity.view import View

MOST_DEALS = 10_000


class Advice(NamedTuple):
    play: Play
    points: float
    """The mean of the points that the player ended the round with, after this play."""

    harmony: float
    """How often the player ended the round in harmony, from 0 to 1."""


def advise(view: View, seed: int, *, deals: int = 100) -> list[Advice]:
    """Return every legal play with what it is worth, the best first.

    The cards that the player cannot see are dealt at random `deals` times. Each play is tried in
    those same deals, and steady bots play the rest of the round in every seat.
    """
    # This is imported late so that the serving process never loads NumPy.
    from companion.referee.eternity.playouts import play_out

    if not 1 <= shapes.whole_number(deals, "deals") <= MOST_DEALS:
        raise Refusal("deals_range", most=MOST_DEALS)
    if not (plays := view.legal_plays()):
        return []
    outcomes = play_out(view, plays, list(possible_hands(view, deals, Random(f"advice {seed}"))))
    advice = [
        Advice(
            play,
            points=fmean([tally.score(view.bonus) for tally in tallies], tallies.values()),
            harmony=fmean([tally.harmony for tally in tallies], tallies.values()),
        )
        for play, tallies in zip(plays, outcomes, strict=True)
    ]
    return sorted(advice, key=lambda one: (-one.points, -one.harmony))
