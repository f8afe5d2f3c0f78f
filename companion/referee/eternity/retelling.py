"""A witness for a round on a pad, which keeps what the table entered while it played.

The trick winners are always kept. The pledges and the trump board may contradict a corrected tally,
or be too hard to fit in the time that a request has, so the referee lets go of them step by step.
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
from companion.referee.eternity.outlines import Known, Outlines, outline
from companion.referee.eternity.round import Round, view_of
from companion.referee.eternity.trick_suits import Suits
from companion.referee.eternity.witnesses import fill_in, play_out

# Counted, not timed, so that every step of a replay finds the same round.
_GUESSES, _SEARCHES, _PATIENCE = 100, 4, 60


class Clues(NamedTuple):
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
    cards: CardPlay
    keeps_pledges: bool
    keeps_board: bool


@lru_cache(maxsize=4096)
def winners_fit(clues: Clues) -> bool:
    """Whether the round can be retold. It is quick enough to ask of every round on a pad."""
    return not clues.tricks or _outline(clues, _winners(clues)) is not None


@lru_cache(maxsize=256)
def retell(clues: Clues) -> Retelling | None:
    """None if no round has both that tally and those trick winners."""
    if not (plain := _outline(clues, _winners(clues))):
        return None
    board = clues.board.cards
    for known in dict.fromkeys(_readings(clues)):
        if outlines := _outline(clues, known):
            for suits in dict.fromkeys((board, board[:STARTING_CARDS])):
                if round := _search(clues, outlines, known, suits):
                    return _retelling(clues, round, keeps_board=suits == board)
    round = fill_in(clues.deal, clues.tallies, plain, clues.board.tiles)
    return _retelling(clues, round, keeps_board=not board)


def _winners(clues: Clues) -> tuple[Known, ...]:
    return tuple(Known(trick.winner) for trick in clues.tricks.played) if clues.tricks else ()


def _readings(clues: Clues) -> Iterator[tuple[Known, ...]]:
    """What may be taken as known, from the most to the least."""
    if tricks := clues.tricks:
        entered = [Known(trick.winner, trick.pledges, closed=True) for trick in tricks.played]
        if tricks.pledges:
            entered.append(Known(None, tricks.pledges))
        known = _within_the_tally(entered, clues.tallies)
        yield known
        yield tuple(trick._replace(closed=False) for trick in known)
    yield _winners(clues)


def _within_the_tally(entered: list[Known], tallies: tuple[Tally, ...]) -> tuple[Known, ...]:
    """Without the pledges that would give somebody more trees than they were written down for."""
    room = [tally.trees for tally in tallies]

    def fits(pledge: Pledge) -> bool:
        if pledge.trees > room[pledge.seat]:
            return False
        room[pledge.seat] -= pledge.trees
        return True

    def trimmed(trick: Known) -> Known:
        pledges = tuple(filter(fits, trick.pledges))
        return trick if pledges == trick.pledges else Known(trick.winner, pledges)

    return tuple(map(trimmed, entered))


def _outline(clues: Clues, known: tuple[Known, ...]) -> Outlines | None:
    leader = clues.tricks.first_leader if clues.tricks else None
    return outline(clues.deal, clues.tallies, leader, clues.last_trick, known)


def _search(
    clues: Clues, outlines: Outlines, known: tuple[Known, ...], board: Suits
) -> Round | None:
    deal, tallies, random = clues.deal, clues.tallies, Random(str(clues.tallies))
    guesses = (guess_layout(deal, tallies, outlines, known, board, random) for _ in range(_GUESSES))
    for guessed, layout in islice(filter(None, guesses), _SEARCHES):
        if round := play_out(deal, guessed, clues.board.tiles, layout, _PATIENCE):
            return round
    return None


def _retelling(clues: Clues, round: Round, keeps_board: bool) -> Retelling:
    cards, same = view_of(round).table, True
    if entered := clues.tricks:
        told = [set(trick.pledges) for trick in cards.tricks.played]
        same = told[: len(entered.played)] == [set(trick.pledges) for trick in entered.played]
        same = same and (entered.over or told[len(entered.played)].issuperset(entered.pledges))
    return Retelling(cards, same, keeps_board)
