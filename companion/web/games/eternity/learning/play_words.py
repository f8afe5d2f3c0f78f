"""What a practice round says about each card in the hand, and about each finished trick."""

from collections.abc import Sequence

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity.cards import Card
from companion.games.eternity.following import Play, TrickCards
from companion.messages.games.eternity_cards import card_name, suit_name
from companion.referee.eternity.practice import YOU, Stop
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
        case None if trick.best.seat == view.seat:
            return _(
                "If you play this card, your %(card)s is still the best in the trick.",
                card=card_name(trick.best.card),
            )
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
            return _("You lead, so you cannot pledge it (lay it aside to take trees).")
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


def trump_change(stop: Stop) -> str:
    """Announce a new trump when a trick changes it, and again at the person's next play."""
    table = stop.table
    if not table.past or table.tricks.over or table.past[-1].trump == table.board.trump:
        return ""
    old, new = suit_name(table.past[-1].trump), suit_name(table.board.trump)
    if stop.trick_is_over:
        return _("Trump was %(old)s. The pledge has now made it %(new)s.", old=old, new=new)
    has_played = any(play.seat == YOU for play in table.on_table)
    return "" if has_played else _("Trump has changed to %(new)s.", new=new)


def scoring(bonus: int) -> str:
    return _(
        "Aim for as many trees as tricks, which is called harmony. Each tree scores 1 point, "
        "and harmony adds %(bonus)s. With more trees than tricks, you score 0.",
        bonus=bonus,
    )


def _suit(card: Card) -> str:
    return suit_name(card.suit)
