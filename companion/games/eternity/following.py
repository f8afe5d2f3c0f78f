"""Within one trick: what may be played, and what wins."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from companion.games.eternity.cards import Card, Suit
from companion.games.refusal import Refusal


class Play(NamedTuple):
    seat: int
    card: Card
    pledge: bool = False


class TrickCards(NamedTuple):
    """The cards laid for one trick so far, pledged ones included."""

    number: int
    trump: Suit
    plays: tuple[Play, ...] = ()

    @property
    def led(self) -> Suit:
        """The suit that was led."""
        return self.plays[0].card.suit

    @property
    def best(self) -> Play:
        """The play that is winning."""
        taking_part = [play for play in self.plays if not play.pledge]
        suit = winning_suit([play.card.suit for play in taking_part], self.trump)
        return max(taking_part, key=lambda play: (play.card.suit == suit, play.card.rank))

    def owed(self, hand: Iterable[Card]) -> Suit | None:
        """Return the suit that this hand must play unless it pledges, or None if any will do."""
        return suit_owed({card.suit for card in hand}, self.led, self.trump) if self.plays else None

    def why_not(self, play: Play, hand: Collection[Card]) -> Refusal | None:
        """Return a refusal if the play fails to follow suit or to trump, or else None.

        `hand` includes the card played.
        """
        owed = self.owed(hand)
        if play.pledge or owed in (None, play.card.suit):
            return None
        return Refusal(
            "must_follow" if owed == self.led else "must_trump",
            trick=self.number,
            seat=play.seat,
            card=play.card,
            held=next(card for card in hand if card.suit == owed),
            led=self.led,
        )


def suit_owed(held: Collection[Suit], led: Suit, trump: Suit) -> Suit | None:
    """Return the suit that a hand with these suits must play: the led one, else trump, or None."""
    return next((suit for suit in (led, trump) if suit in held), None)


def winning_suit(suits: Sequence[Suit], trump: Suit) -> Suit:
    """Return the suit that wins a trick, given its suits in the order played."""
    return trump if trump in suits else suits[0]
