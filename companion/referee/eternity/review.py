"""Hints, and the choices that cost a player most. Both use only what the player could see."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import DECK
from companion.games.eternity.following import Play
from companion.referee.eternity.coach import Advice, advise
from companion.referee.eternity.view import View, public_play

DEALS = 300
COSTLY = 0.75
"""The fewest points that a choice must cost to be shown. Chance seldom makes a gap so wide."""

NOTICEABLE = 0.25
"""The fewest points by which a hint will call one play better than another."""

_MOST_SHOWN = 2


class Choice(NamedTuple):
    view: View
    play: Play


class Comparison(NamedTuple):
    """The best play in a position, beside one other play."""

    view: View
    best: Advice
    other: Advice

    @property
    def cost(self) -> float:
        """How many points the other play scores less than the best, on average."""
        return self.best.points - self.other.points

    @property
    def table(self) -> CardPlay:
        return public_play(self.view)


def hint(view: View) -> Comparison:
    """Return the best play, beside the other use of the same card, or else beside the worst play.

    If there is only one legal play, it is compared with itself.
    """
    best, *others = advice = _judge(view)
    for other in others:
        if other.play.card == best.play.card and best.points - other.points >= NOTICEABLE:
            return Comparison(view, best, other)
    return Comparison(view, best, advice[-1])


def costliest(choices: Sequence[Choice]) -> list[Comparison]:
    """Return the one or two choices that cost most, each beside the best play, or none at all."""
    costly = []
    for view, play in choices:
        advice = _judge(view)
        chosen = next(one for one in advice if one.play == play)
        if (comparison := Comparison(view, advice[0], chosen)).cost >= COSTLY:
            costly.append(comparison)
    return sorted(costly, key=lambda one: -one.cost)[:_MOST_SHOWN]


def choices_in(played: CardPlay, seat: int, bonus: int) -> list[Choice]:
    """Return a seat's choices in a finished round that was entered card by card.

    The list stops at the first trick in which somebody broke the rules, since from there on the
    cards mislead.
    """
    plays, table = played.plays, played.rewound(0)
    first_revoke = min((revoke.details["trick"] for revoke in played.revokes), default=None)
    never_played = tuple(sorted(set(DECK) - {play.card for play in plays}))
    # Nobody enters the order in which two players turn up their neutral pile.
    face_up = () if played.tricks.deal.plays_twice else never_played
    choices = []
    for index, play in enumerate(plays):
        if table.tricks.number == first_revoke:
            break
        if play.seat == seat:
            hand = tuple(sorted(later.card for later in plays[index:] if later.seat == seat))
            choices.append(Choice(View(table, hand, face_up, bonus), play))
        table = table.play(play)
    return choices


def _judge(view: View) -> list[Advice]:
    # The seed is fixed, so that a review never faults a play that was given as the hint.
    return advise(view, seed=0, deals=DEALS)
