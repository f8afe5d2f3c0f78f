"""Within one trick: what may be played, and what wins."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from companion.games.eternity.cards import Card, Suit
from companion.games.refusal import Refusal


class Play(NamedTuple):
    seat: int
    card: Card
    pledge: bool = False


class Laid(NamedTuple):
    """The cards laid for one trick so far, pledged ones included."""

    number: int
    trump: Suit
    plays: tuple[Play, ...] = ()

    @property
    def led(self) -> Suit:
        return self.plays[0].card.suit

    @property
    def best(self) -> Play:
        """The play that is winning."""
        taking_part = [play for play in self.plays if not play.pledge]
        suit = winning_suit([play.card.suit for play in taking_part], self.trump)
        return max(taking_part, key=lambda play: (play.card.suit == suit, play.card.rank))

    def owed(self, hand: Iterable[Card]) -> Suit | None:
        """The suit that this hand must play if it takes part, or None if any will do."""
        return suit_owed({card.suit for card in hand}, self.led, self.trump) if self.plays else None

    def why_not(self, play: Play, hand: Collection[Card]) -> Refusal | None:
        """Whether the play fails to follow or to trump. The hand includes the card played."""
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
    return next((suit for suit in (led, trump) if suit in held), None)


def winning_suit(suits: Sequence[Suit], trump: Suit) -> Suit:
    """Of a trick's suits, in the order played."""
    return trump if trump in suits else suits[0]
