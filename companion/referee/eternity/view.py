"""What one player can see of a round. It is all that a bot is given."""

from dataclasses import dataclass

from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import Card, Suit
from companion.games.eternity.following import Play
from companion.games.eternity.tally import Tally


@dataclass(frozen=True)
class View:
    """All that the player on turn can know. It holds no other hand. See docs/referee.md."""

    _table: CardPlay
    hand: tuple[Card, ...]
    face_up: tuple[Card, ...]
    """The cards that were dealt to nobody and have been turned up."""

    bonus: int

    @property
    def seat(self) -> int:
        return self._table.turn

    @property
    def players(self) -> int:
        return self._table.tricks.deal.players

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the trick so far, pledges included."""
        return self._table.on_table

    @property
    def past_tricks(self) -> tuple[tuple[Play, ...], ...]:
        return tuple(laid.plays for laid in self._table.past)

    @property
    def trump(self) -> Suit:
        return self._table.trick.trump

    @property
    def board(self) -> dict[Suit, int]:
        """How many cards each suit has on the trump board, from left to right."""
        board = self._table.board
        return {suit: board.column(suit) for suit in board.tiles}

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self._table.tricks.tallies

    @property
    def seen(self) -> tuple[Card, ...]:
        """Every card that has been played, pledged or turned up.

        They are sorted, since a set's order would make a bot play differently in each run.
        """
        return tuple(sorted({*self.face_up, *(play.card for play in self._table.plays)}))

    def legal_plays(self) -> list[Play]:
        if self._table.tricks.over:
            return []
        seat, owed = self.seat, self._table.trick.owed(self.hand)
        plays = [Play(seat, card) for card in self.hand if owed in (None, card.suit)]
        if not self._table.why_not_pledge():
            plays += [Play(seat, card, pledge=True) for card in self.hand]
        return plays

    def would_be_winning(self, play: Play) -> bool:
        """Return whether this play would beat the cards that are in the trick so far."""
        return (
            not play.pledge and self._table.trick._replace(plays=(*self.trick, play)).best == play
        )


def public_play(view: View) -> CardPlay:
    """Return the part of the view that everybody at the table shares."""
    return view._table
