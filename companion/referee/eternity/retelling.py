"""A witness for a round on a pad, which keeps what the table entered while it played.

The trick winners are always kept. The pledges and the trump board may contradict a corrected tally,
or be too hard to fit in the time that a request has, so the referee drops them step by step.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple, Self

from companion.games.eternity.board import Board
from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.round import Round as PadRound
from companion.games.eternity.tally import Tally
from companion.games.eternity.tricks import Pledge, Tricks
from companion.referee.eternity.layouts import guess_layout
from companion.referee.eternity.outlines import KnownTrick, Outlines, outline
from companion.referee.eternity.round import Round, table_of
from companion.referee.eternity.trick_suits import Suits
from companion.referee.eternity.witnesses import fill_in, play_out

# The search is limited by counts and not by time, so every step of a replay finds the same round.
_GUESSES, _SEARCHES, _MAX_DEAD_ENDS = 100, 4, 60


class EnteredRound(NamedTuple):
    """All that a pad knows of a round whose tally is possible."""

    deal: Deal
    tallies: tuple[Tally, ...]
    last_trick: int | None
    board: Board
    tricks: Tricks | None

    @classmethod
    def of(cls, round: PadRound) -> Self:
        tracking = round.tracking
        return cls(round.deal, round.entered, round.last_trick, tracking.board, tracking.tricks)


class Retelling(NamedTuple):
    """A witness, and whether it keeps the pledges and the trump board that the table entered."""

    cards: CardPlay
    keeps_pledges: bool
    keeps_board: bool


@lru_cache(maxsize=4096)
def winners_fit(clues: EnteredRound) -> bool:
    """Return whether the recorded trick winners fit the players' final tricks and trees.

    If so, an example of the round can be built to replay. This is quick enough to call for every
    round of a game.
    """
    return not clues.tricks or _outline(clues, _winners(clues)) is not None


@lru_cache(maxsize=256)
def retell(clues: EnteredRound) -> Retelling | None:
    """Invent the cards of a legal round, keeping as much as possible of what the players recorded.

    Return None if no round has both their final tricks and trees and their trick winners.
    """
    if not (plain := _outline(clues, _winners(clues))):
        return None
    board = clues.board.cards
    for known in dict.fromkeys(_known_tricks_to_try(clues)):
        if outlines := _outline(clues, known):
            for suits in dict.fromkeys((board, board[:STARTING_CARDS])):
                if round := _search(clues, outlines, known, suits):
                    return _retelling(clues, round, keeps_board=suits == board)
    round = fill_in(clues.deal, clues.tallies, plain, clues.board.tiles)
    return _retelling(clues, round, keeps_board=not board)


def _winners(clues: EnteredRound) -> tuple[KnownTrick, ...]:
    """Return the entered tricks with only their winners, and without their pledges."""
    return tuple(KnownTrick(trick.winner) for trick in clues.tricks.played) if clues.tricks else ()


def _known_tricks_to_try(clues: EnteredRound) -> Iterator[tuple[KnownTrick, ...]]:
    """Yield versions of the entered tricks to try, from the most detailed to the least."""
    if tricks := clues.tricks:
        entered = [KnownTrick(trick.winner, trick.pledges, closed=True) for trick in tricks.played]
        if tricks.pledges:
            entered.append(KnownTrick(None, tricks.pledges))
        known = _within_the_tally(entered, clues.tallies)
        yield known
        yield tuple(trick._replace(closed=False) for trick in known)
    yield _winners(clues)


def _within_the_tally(
    entered: list[KnownTrick], tallies: tuple[Tally, ...]
) -> tuple[KnownTrick, ...]:
    """Return the tricks, less any pledge that would give a player more than their final trees."""
    room = [tally.trees for tally in tallies]

    def fits(pledge: Pledge) -> bool:
        """Return whether the seat has room for the pledge's trees, and if so use that room up."""
        if pledge.trees > room[pledge.seat]:
            return False
        room[pledge.seat] -= pledge.trees
        return True

    def trimmed(trick: KnownTrick) -> KnownTrick:
        pledges = tuple(filter(fits, trick.pledges))
        return trick if pledges == trick.pledges else KnownTrick(trick.winner, pledges)

    return tuple(map(trimmed, entered))


def _outline(clues: EnteredRound, known: tuple[KnownTrick, ...]) -> Outlines | None:
    """Work out who could lead, pledge and win each trick of a partly recorded round.

    The round opens with the `known` tricks. Return None if nothing fits what was recorded.
    """
    leader = clues.tricks.first_leader if clues.tricks else None
    return outline(clues.deal, clues.tallies, leader, clues.last_trick, known)


def _search(
    clues: EnteredRound, outlines: Outlines, known: tuple[KnownTrick, ...], board: Suits
) -> Round | None:
    """Try a few random choices of cards to build a legal round, and return it or None.

    It must follow `outlines` (who leads, pledges and wins in each trick), the `known` pledges, and
    the suits on the trump board.
    """
    deal, tallies, random = clues.deal, clues.tallies, Random(str(clues.tallies))
    guesses = (guess_layout(deal, tallies, outlines, known, board, random) for _ in range(_GUESSES))
    for guessed, layout in islice(filter(None, guesses), _SEARCHES):
        if round := play_out(deal, guessed, clues.board.tiles, layout, _MAX_DEAD_ENDS):
            return round
    return None


def _retelling(clues: EnteredRound, round: Round, keeps_board: bool) -> Retelling:
    """Return an invented round's cards, with whether they keep the recorded pledges and board."""
    cards, same = table_of(round), True
    if entered := clues.tricks:
        told = [set(trick.pledges) for trick in cards.tricks.played]
        same = told[: len(entered.played)] == [set(trick.pledges) for trick in entered.played]
        same = same and (entered.over or told[len(entered.played)].issuperset(entered.pledges))
    return Retelling(cards, same, keeps_board)
