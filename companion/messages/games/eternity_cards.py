"""The names of Eternity’s cards, and the refusals of card-by-card play and of the referee."""

from flask_babel import gettext as _

from companion.games.eternity.cards import Card
from companion.messages import Wording

_SUIT_NAMES = {"sea": lambda: _("Sea"), "sky": lambda: _("Sky"), "earth": lambda: _("Earth")}


def suit_name(suit: str) -> str:
    return _SUIT_NAMES[suit]()


def card_name(card: Card) -> str:
    return _("%(suit)s %(rank)s", suit=suit_name(card.suit), rank=card.rank)


CARD_REFUSALS: dict[str, Wording] = {
    "not_a_card": lambda d: _("%(text)s is not a card. Cards are written like sea-5.", **d),
    "uneven_tally": lambda d: _("“tricks” and “trees” need one number for each seat."),
    "hand_size": lambda d: _("%(name)s should be dealt %(due)s cards, not %(count)s.", **d),
    "start_size": lambda d: _("The trump board starts with %(due)s cards, not %(count)s.", **d),
    "dealt_twice": lambda d: _("%(card)s is dealt twice.", card=card_name(d["card"])),
    "not_dealt": lambda d: _("%(card)s is missing from the deal.", card=card_name(d["card"])),
    "not_their_turn": lambda d: _(
        "That card was played out of turn. %(name)s was next to play.", **d
    ),
    "plays_missing": lambda d: _("%(name)s is next to play, but the record ends.", **d),
    "round_over": lambda d: _("The round is over, but another card follows."),
    "lead_pledged": lambda d: _(
        "%(name)s pledged, but the card that leads a trick cannot be a pledge.", **d
    ),
    "not_held": lambda d: _(
        "%(name)s played %(card)s but did not hold it.", name=d["name"], card=card_name(d["card"])
    ),
    "must_follow": lambda d: _(
        "%(name)s played %(card)s but held %(held)s, and %(led)s was led.",
        name=d["name"],
        card=card_name(d["card"]),
        held=card_name(d["held"]),
        led=suit_name(d["led"]),
    ),
    "must_trump": lambda d: _(
        "%(name)s played %(card)s but held %(held)s, a trump, and had no %(led)s to follow with.",
        name=d["name"],
        card=card_name(d["card"]),
        held=card_name(d["held"]),
        led=suit_name(d["led"]),
    ),
    "card_twice": lambda d: _(
        "%(card)s has already been entered in this round.", card=card_name(d["card"])
    ),
    "bot_count": lambda d: _(
        "There are %(count)s bots for %(players)s players. Give one bot, or one for each seat.", **d
    ),
    "bot_not_found": lambda d: _("The bot %(bot)s could not be loaded: %(why)s", **d),
    "bot_not_a_function": lambda d: _("The bot %(bot)s is not a function.", **d),
    "illegal_bot_play": lambda d: _(
        "The bot %(bot)s chose %(chose)s for seat %(number)s in trick %(trick)s, "
        "which is not a legal play. It must return an item of view.legal_plays().\n"
        "Trump: %(trump)s\nOn the table: %(on_table)s\nIts hand: %(hand)s\nLegal plays: %(legal)s",
        **d,
    ),
    "deals_range": lambda d: _("Advice takes from 1 to %(most)s deals.", **d),
    "practice_field": lambda d: _(
        "This link does not lead to a practice round, because its “%(field)s” is missing or "
        "wrong. Check that the whole link was copied, or start a new round.",
        **d,
    ),
    "practice_play": lambda d: _(
        "This link does not lead to a practice round, because its play number %(number)s, "
        "“%(text)s”, is not possible. Check that the whole link was copied, or start a new round.",
        **d,
    ),
    "too_many_practice": lambda d: _(
        "Too many practice pages were opened on this network. Wait a minute, and reload this "
        "page. Your place in the round is kept."
    ),
    "too_many_reviews": lambda d: _(
        "Too many rounds were reviewed on this network. Wait a minute, and reload this page."
    ),
    "nothing_to_review": lambda d: _(
        "Round %(round)s can only be reviewed if it was followed card by card to its end, "
        "and has not been corrected since.",
        **d,
    ),
    "tap_the_cards": lambda d: _(
        "You are following this round card by card. Tap the card that was played."
    ),
}
