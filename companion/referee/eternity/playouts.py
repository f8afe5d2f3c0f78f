"""Playing a round out from one player's view, for many plays and deals at once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.games.eternity.cards import DECK, Card, Suit
from companion.games.eternity.following import Play
from companion.games.eternity.tally import Tally
from companion.referee.eternity.batch import Array, Batch, count_tallies
from companion.referee.eternity.batch_bots import steady_plays
from companion.referee.eternity.view import View, public_play

_INDEX = {card: index for index, card in enumerate(DECK)}
_BIT = {card: 1 << index for card, index in _INDEX.items()}


def play_out(
    view: View, plays: Sequence[Play], deals: Sequence[Mapping[int, Sequence[Card]]]
) -> list[Counter[Tally]]:
    """Return, for each play, how often it ended in each tally for the player on turn.

    Each of `deals` gives the other seats' hands. Steady bots make all the later plays.
    """
    batch = _at_the_start_of_the_trick(view, deals, copies=len(plays))
    for laid in view.trick:
        batch.play(*_as_arrays([laid], batch.size))
    batch.play(*_as_arrays(plays, len(deals)))
    while not batch.over:
        batch.play(*steady_plays(batch))
    tricks, trees = (
        each[view.seat].reshape(len(plays), -1) for each in (batch.tricks, batch.trees)
    )
    return list(map(count_tallies, tricks, trees))


def _at_the_start_of_the_trick(
    view: View, deals: Sequence[Mapping[int, Sequence[Card]]], copies: int
) -> Batch:
    """Return a batch with `copies` of all the deals, and the trick's cards back in the hands."""
    table = public_play(view)
    hands = np.array(
        [
            [sum(map(_BIT.__getitem__, others.get(seat, view.hand))) for others in deals]
            for seat in range(view.players)
        ],
        np.int64,
    )
    for laid in view.trick:
        hands[laid.seat] |= _BIT[laid.card]
    columns = np.array([[table.board.column(suit)] for suit in Suit], np.uint8)
    return Batch(
        replace(table.tricks, pledges=()),
        table.board.tiles,
        np.tile(columns, len(deals) * copies),
        np.tile(hands, copies),
    )


def _as_arrays(plays: Sequence[Play], times: int) -> tuple[Array, Array]:
    """Return the plays' cards and whether they are pledges, each repeated `times` times."""
    cards = np.array([_INDEX[play.card] for play in plays], np.uint8)
    return cards.repeat(times), np.array([play.pledge for play in plays]).repeat(times)
