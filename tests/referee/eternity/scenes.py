"""Rounds arranged card by card, so that a test can say who holds what."""

from companion.games.eternity.cards import DECK, Suit, read_card
from companion.games.eternity.deal import DEALS
from companion.games.eternity.following import Play
from companion.referee.eternity.round import Dealt, begin


def cards(text):
    """Reads "sea-1 sky-2..4" as four cards."""
    for word in text.split():
        suit, ranks = word.split("-")
        low, _, high = ranks.partition("..")
        yield from (read_card(f"{suit}-{rank}") for rank in range(int(low), int(high or low) + 1))


def arranged(start, *hands):
    """Hands are filled up from the cards that nobody was given, in the order of the deck."""
    start, hands = tuple(cards(start)), [list(cards(hand)) for hand in hands]
    rest = [card for card in DECK if all(card not in pile for pile in (start, *hands))]
    for hand in hands:
        while len(hand) < DEALS[len(hands)].cards_each:
            hand.append(rest.pop(0))
    return begin(Dealt(tuple(Suit), 0, tuple(map(tuple, hands)), start, tuple(rest)))


def after(round, text):
    """Each card by the seat on turn. A star marks a pledge."""
    for word in text.split():
        round = round.play(Play(round.turn, read_card(word.rstrip("*")), word.endswith("*")))
    return round
