"""The reference engine: the table's view of a round, plus the hands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from companion.games import shapes
from companion.games.eternity.board import Board, read_tiles
from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import DECK, Card, Suit
from companion.games.eternity.deal import STARTING_CARDS, Deal, deal_for
from companion.games.eternity.following import Play
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.games.eternity.tally import Tally
from companion.games.eternity.tricks import Tricks
from companion.games.refusal import Refusal
from companion.referee.eternity.view import View

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class Dealt:
    """Where every card lay before the first lead."""

    tiles: tuple[Suit, ...]
    leader: int
    hands: tuple[Cards, ...]
    start: Cards
    aside: Cards

    def check(self) -> None:
        """Refuse a bad leader, a wrong number of cards, or a missing or duplicate card."""
        size = deal_for(len(self.hands))
        size.check_seat(self.leader)
        for seat, hand in enumerate(self.hands):
            if len(hand) != size.cards_each:
                raise Refusal("hand_size", seat=seat, count=len(hand), due=size.cards_each)
        if len(self.start) != STARTING_CARDS:
            raise Refusal("start_size", count=len(self.start), due=STARTING_CARDS)
        cards = sum(self.hands, self.start + self.aside)
        if twice := [card for card in DECK if cards.count(card) > 1]:
            raise Refusal("dealt_twice", card=twice[0])
        if missing := [card for card in DECK if card not in cards]:
            raise Refusal("not_dealt", card=missing[0])


@dataclass(frozen=True)
class Round:
    """One moment of a round. It is immutable: `play` returns the next. See docs/referee.md."""

    _dealt: Dealt
    _table: CardPlay
    hands: tuple[Cards, ...]
    _bonus: int = field(default=CLASSIC_BONUSES[0], compare=False)
    """What bots are told that harmony is worth. A record leaves it out, so equality does too."""

    @property
    def over(self) -> bool:
        return self._table.tricks.over

    @property
    def turn(self) -> int:
        return self._table.turn

    @property
    def trump(self) -> Suit:
        return self._table.board.trump

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self._table.tricks.tallies

    @property
    def last_trick(self) -> int | None:
        """The seat that won the last trick, or None until the round is over."""
        return self._table.tricks.leader if self.over else None

    def view(self) -> View:
        """Return what the player on turn can see."""
        return View(self._table, self.hands[self.turn], face_up_in(self), self._bonus)

    def legal_plays(self) -> list[Play]:
        return self.view().legal_plays()

    def play(self, play: Play) -> "Round":
        self._table.check_turn(play.seat)
        hand = self.hands[play.seat]
        if play.card not in hand:
            raise Refusal("not_held", seat=play.seat, card=play.card)
        if refusal := self._table.trick.why_not(play, hand):
            raise refusal
        hands = list(self.hands)
        hands[play.seat] = tuple(card for card in hand if card != play.card)
        return Round(self._dealt, self._table.play(play), tuple(hands), self._bonus)


def table_of(round: Round) -> CardPlay:
    """Return the round as everybody at the table sees it."""
    return round._table


def face_up_in(round: Round) -> Cards:
    """Return the cards that were dealt to nobody and have been turned up so far."""
    dealt, tricks = round._dealt, round._table.tricks
    return dealt.start + dealt.aside[: tricks.deal.aside_face_up(tricks.number)]


def dealt_of(round: Round) -> Dealt:
    """Return the round's cards as they were dealt."""
    return round._dealt


def begin(dealt: Dealt, seated: Deal | None = None, bonus: int = CLASSIC_BONUSES[0]) -> Round:
    """Validate the dealt cards and return the round before its first lead.

    `seated` gives the seats' clockwise order, if they do not sit by number.
    """
    dealt.check()
    board = Board(dealt.tiles).add(*(card.suit for card in dealt.start))
    tricks = Tricks(seated or deal_for(len(dealt.hands)), dealt.leader)
    return Round(dealt, CardPlay(board, tricks), dealt.hands, bonus)


def deal(
    players: int,
    seed: int,
    *,
    leader: int = 0,
    tiles: Sequence[str] = tuple(Suit),
    bonus: int = CLASSIC_BONUSES[0],
) -> Round:
    """Shuffle and deal a round, and return it before its first lead.

    `bonus` is what harmony is worth, for the bots that take it into account.
    """
    each = deal_for(players).cards_each
    deck = Random(seed).sample(DECK, len(DECK))
    hands = tuple(tuple(sorted(deck[seat * each :][:each])) for seat in range(players))
    rest = tuple(deck[players * each :])
    start, aside = rest[:STARTING_CARDS], rest[STARTING_CARDS:]
    return begin(
        Dealt(read_tiles(list(tiles)), leader, hands, start, aside),
        bonus=shapes.whole_number(bonus, "bonus"),
    )
