"""How trump moved during a round, as far as the table tracked it."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.eternity.board import Board
from companion.games.eternity.cards import Suit
from companion.games.eternity.deal import STARTING_CARDS
from companion.games.eternity.tracking import Tracking
from companion.games.eternity.tricks import Trick


class Step(NamedTuple):
    trump: Suit
    trick: Trick | None = None
    """The trick that was played under this trump."""

    card: Suit | None = None
    """If tricks were not followed, the suit of the pledged card after which this was trump."""


def timeline(tracking: Tracking) -> Iterator[Step]:
    """Yield a step with the trump suit for each tracked trick of a round.

    Cards that were added to the trump board outside those tricks then get a step each.
    """
    if not tracking.board.started:
        return
    board = Board(tracking.board.tiles, tracking.board.cards[:STARTING_CARDS])
    tricks = tracking.tricks.played if tracking.tricks else ()
    if not tricks:
        yield Step(board.trump)
    for trick in tricks:
        yield Step(board.trump, trick)
        board = board.add(*(pledge.suit for pledge in trick.pledges))
    for suit in tracking.board.cards[len(board.cards) :]:
        board = board.add(suit)
        yield Step(board.trump, card=suit)
