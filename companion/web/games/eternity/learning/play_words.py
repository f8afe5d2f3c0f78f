"""What a practice round says about each card in the hand, and about each finished trick."""

from collections.abc import Sequence

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import Card
from companion.games.eternity.following import Play, TrickCards
from companion.messages.games.eternity_cards import card_name, suit_name
from companion.referee.eternity.practice import YOU
from companion.referee.eternity.view import View, public_play
from companion.web.games.eternity import words


def about_playing(view: View, card: Card) -> str:
    """Say what playing this card would do, or why it cannot be played."""
    play, trick = Play(view.seat, card), public_play(view).trick
    if not trick.plays:
        return _("If you lead this card, the others must follow with %(suit)s.", suit=_suit(card))
    led = suit_name(trick.led)
    match trick.why_not(play, view.hand):
        case None if view.would_be_winning(play):
            return _("If you play this card, it beats the cards that are in the trick.")
        case None:
            return _(
                "If you play this card, it loses to %(card)s.", card=card_name(trick.best.card)
            )
        case refusal if refusal.code == "must_follow":
            return _(
                "You cannot play this card. %(led)s was led, "
                "and you must play the suit that was led if you have it.",
                led=led,
            )
    return _(
        "You cannot play this card. You have no %(led)s, so you must play %(trump)s, the trump.",
        led=led,
        trump=suit_name(trick.trump),
    )


def about_pledging(view: View, card: Card) -> str:
    """Say what pledging this card would do, or why it cannot be pledged."""
    match public_play(view).why_not_pledge():
        case None:
            return _(
                "If you pledge it, you take %(trees)s, and it cannot win the trick.",
                trees=words.trees(card.trees),
            )
        case refusal if refusal.code == "lead_pledged":
            return _("You cannot lead with a pledge.")
        case refusal:
            return ngettext(
                "You cannot pledge, because this trick already has its one pledge.",
                "You cannot pledge, because this trick already has its %(num)s pledges.",
                refusal.details["most"],
            )


def who_won(trick: TrickCards, names: Sequence[str]) -> list[str]:
    """Return the sentences that say who won a trick, and why."""
    seat, card = trick.best.seat, trick.best.card
    details = {"name": names[seat], "card": card_name(card), "suit": _suit(card)}
    who = _("You win the trick.") if seat == YOU else _("%(name)s wins the trick.", **details)
    if card.suit == trick.trump:
        return [who, _("%(card)s is the highest trump that was played.", **details)]
    why = _(
        "Nobody played a trump, and %(card)s is the highest of the suit that was led.", **details
    )
    return [who, why]


def trump_change(table: CardPlay) -> str:
    """Say how the latest finished trick changed trump, or return "" if it did not."""
    if not table.past or table.tricks.over or table.past[-1].trump == table.board.trump:
        return ""
    return _(
        "A pledge has changed trump from %(old)s to %(new)s.",
        old=suit_name(table.past[-1].trump),
        new=suit_name(table.board.trump),
    )


def _suit(card: Card) -> str:
    return suit_name(card.suit)
