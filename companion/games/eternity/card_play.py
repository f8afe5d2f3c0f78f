"""A round followed card by card, as anybody at the table sees it: without the hands."""

from dataclasses import dataclass
from functools import cached_property, reduce

from companion.games.eternity.board import Board
from companion.games.eternity.cards import RANKS, Card, Suit
from companion.games.eternity.deal import STARTING_CARDS
from companion.games.eternity.following import Play, TrickCards
from companion.games.eternity.tricks import Pledge, Tricks
from companion.games.refusal import Refusal


@dataclass(frozen=True)
class CardPlay:
    board: Board
    tricks: Tricks
    past: tuple[TrickCards, ...] = ()
    on_table: tuple[Play, ...] = ()

    @cached_property
    def trick(self) -> TrickCards:
        """The trick in play."""
        return TrickCards(self.tricks.number, self.board.trump, self.on_table)

    @cached_property
    def turn(self) -> int:
        return self.tricks.deal.turn_order(self.tricks.leader)[len(self.on_table)]

    @property
    def plays(self) -> list[Play]:
        return [play for laid in (*self.past, self.trick) for play in laid.plays]

    @property
    def revokes(self) -> list[Refusal]:
        """The failures to follow suit or to trump that later cards have revealed."""
        later, found = self.plays, []
        for laid in (*self.past, self.trick):
            for index, play in enumerate(laid.plays):
                held = [other.card for other in later if other.seat == play.seat]
                if revoke := laid._replace(plays=laid.plays[:index]).why_not(play, held):
                    found.append(revoke)
                later.pop(0)
        return found

    def lacks(self, seat: int) -> set[Suit]:
        """Return the suits that the seat has shown it lacks, by not following suit or trumping."""
        lacking = set()
        for laid in (*self.past, self.trick):
            for play in laid.plays:
                if play.seat == seat and not play.pledge and play.card.suit != laid.led:
                    lacking |= {laid.led, laid.trump} - {play.card.suit}
        return lacking

    def rewound(self, cards: int) -> "CardPlay":
        """Return the round as it stood after its first `cards` cards."""
        opening = Board(self.board.tiles, self.board.cards[:STARTING_CARDS])
        start = CardPlay(opening, Tricks(self.tricks.deal, self.tricks.first_leader))
        return reduce(CardPlay.play, self.plays[:cards], start)

    def why_not_pledge(self) -> Refusal | None:
        """Return why the seat on turn may not pledge, or None if it may."""
        if not self.on_table:
            return Refusal("lead_pledged", seat=self.turn)
        return self.tricks.why_not_pledge(self.turn)

    def check_turn(self, seat: int) -> None:
        if self.tricks.over:
            raise Refusal("round_over")
        self.tricks.deal.check_seat(seat)
        if seat != self.turn:
            raise Refusal("not_their_turn", seat=self.turn)

    def check_unseen(self, card: Card) -> None:
        """Refuse a card that was already played, or of a suit whose cards have all been seen.

        This is for players who enter each card, where the trump board's starting cards are known by
        suit only.
        """
        seen = [play.card for play in self.plays]
        if card in seen:
            raise Refusal("card_twice", card=card)
        suits = [*self.board.cards[:STARTING_CARDS], *(other.suit for other in seen)]
        if suits.count(card.suit) == len(RANKS):
            raise Refusal("suit_used_up", suit=card.suit)

    def play(self, play: Play) -> "CardPlay":
        """Return the round after this play, resolving the trick if the play completes it."""
        self.check_turn(play.seat)
        tricks, laid = self.tricks, self.trick._replace(plays=(*self.on_table, play))
        if play.pledge:
            if refusal := self.why_not_pledge():
                raise refusal
            tricks = tricks.pledge(Pledge(play.seat, play.card.suit, play.card.trees))
        if len(laid.plays) < tricks.deal.cards_per_trick:
            return CardPlay(self.board, tricks, self.past, laid.plays)
        return CardPlay(tricks.placed(self.board), tricks.win(laid.best.seat), (*self.past, laid))
