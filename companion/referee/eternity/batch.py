"""Thousands of rounds at once, in NumPy. This restates the rules for speed.

Tests compare it with the reference engine move by move. A card is its index in DECK, and a set of
cards is a 64-bit mask with 14 bits for each suit. The last dimension of an array is the round.
Multiplying by booleans replaces np.where, which is slow on random conditions.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.games.eternity.cards import DECK, RANKS, Suit
from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.following import Play
from companion.games.game import Record
from companion.referee.eternity.records import record_of
from companion.referee.eternity.round import Dealt

Array = NDArray[Any]

_WIDTH = len(RANKS)
_ONE_SUIT = (1 << _WIDTH) - 1
_TREES = np.array([card.trees for card in DECK], np.uint8)
_BITS = np.arange(1 << _WIDTH)[:, None] >> np.arange(_WIDTH) & 1
_NTH_BIT = np.argsort(1 - _BITS, axis=1, kind="stable").astype(np.uint8).ravel()
"""A look-up table: index mask * 14 + n holds the position of a one-suit mask's nth set bit."""


class Batch:
    """Many rounds played in step, each with seat 0 to lead and the tiles in their usual order."""

    def __init__(self, deal: Deal, size: int, random: np.random.Generator) -> None:
        self.deal, self._random, self._rounds = deal, random, np.arange(size)
        self._decks = _shuffled(size, random)
        dealt = deal.players * deal.cards_each
        cards = self._decks[:dealt].reshape(deal.players, deal.cards_each, size)
        self._hands = (np.int64(1) << cards).sum(axis=1)
        start = self._decks[dealt : dealt + STARTING_CARDS] // _WIDTH
        self._columns = np.array([(start == suit).sum(0, np.uint8) for suit in range(len(Suit))])
        self._turn_orders = np.array([deal.turn_order(seat) for seat in range(deal.players)]).T
        self._plays: list[tuple[Array, Array, Array]] = []
        self.tricks = np.zeros((deal.players, size), np.uint8)
        self.trees = np.zeros_like(self.tricks)
        self._begin_trick(leader=np.zeros(size, np.intp))

    @property
    def over(self) -> bool:
        return len(self._plays) == self.deal.tricks * self.deal.cards_per_trick

    def legal(self) -> tuple[Array, Array]:
        """Return masks of the cards that the seat on turn may play, and of those it may pledge."""
        hand = self._hands.take(self._place)
        if self._step == 0:
            return hand, np.zeros_like(hand)
        playable = hand & self._led_cards
        playable |= (hand & self._trump_cards) * (playable == 0)
        playable |= hand * (playable == 0)
        return playable, hand * (self._pledges < self.deal.pledges_per_trick)

    def play_at_random(self) -> None:
        """Make one random legal play in every round."""
        playable, pledgeable = self.legal()
        plays = np.bitwise_count(playable)
        moves = plays + np.bitwise_count(pledgeable)
        choice = (self._random.random(len(moves), np.float32) * moves).astype(np.uint8)
        pledge = choice >= plays
        cards = playable ^ (playable ^ pledgeable) * pledge
        self._play(_nth_card(cards, choice - plays * pledge), pledge)

    def records(self) -> Iterator[Record]:
        each, dealt = self.deal.cards_each, self.deal.players * self.deal.cards_each
        for deck, plays in zip(self._decks.T, np.array(self._plays, np.uint8).T, strict=True):
            cards = tuple(DECK[card] for card in deck.tolist())
            hands = tuple(tuple(sorted(cards[at : at + each])) for at in range(0, dealt, each))
            start, aside = cards[dealt:][:STARTING_CARDS], cards[dealt:][STARTING_CARDS:]
            yield record_of(
                Dealt(tuple(Suit), 0, hands, start, aside),
                (
                    Play(seat, DECK[card], bool(pledge))
                    for seat, card, pledge in zip(*plays.tolist(), strict=True)
                ),
            )

    def _begin_trick(self, leader: Array) -> None:
        first, second, third = self._columns
        third_leads = (third > first) & (third > second)
        self.trump = ((second > first) & ~third_leads) + third_leads * np.uint8(2)
        self._trump_cards = _cards_of(self.trump)
        self._order = self._turn_orders.take(leader, axis=1)
        self._pledges = np.zeros_like(first)
        self._best = np.zeros_like(first)
        self._begin_turn(0)

    def _begin_turn(self, step: int) -> None:
        self._step, self.turn = step, self._order[step]
        self._place = self.turn * len(self._rounds) + self._rounds

    def _play(self, card: Array, pledge: Array) -> None:
        """Play or pledge one card in every round, and resolve the trick if that completes it."""
        self._plays.append((self.turn.astype(np.uint8), card, pledge))
        seat, suit = self._plays[-1][0], card // _WIDTH
        self._hands.ravel()[self._place] ^= np.int64(1) << card
        if self._step == 0:
            self._led, self._led_cards = suit, _cards_of(suit)
        else:
            self._pledges += pledge
            self.trees += _one_hot(seat, self.deal.players) * (_TREES.take(card) * pledge)
            self._columns += _one_hot(suit, len(Suit)) & pledge  # Trump waits for the next trick.

        # From the top bit down, `strength` packs whether the card is trump, its rank from 1 and
        # the seat. A card that cannot win counts as 0.
        is_trump = suit == self.trump
        strength = is_trump * np.uint8(128) | (card - suit * _WIDTH + 1) * 8 | seat
        self._best = np.maximum(self._best, strength * ((is_trump | (suit == self._led)) & ~pledge))
        if self._step + 1 < self.deal.cards_per_trick:
            self._begin_turn(self._step + 1)
        else:
            winner = self._best & 7
            self.tricks += _one_hot(winner, self.deal.players)
            self._begin_trick(winner)


def _shuffled(size: int, random: np.random.Generator) -> Array:
    """Return `size` shuffled decks, one in each column.

    Sorting random keys with the card in their low bits is far quicker than shuffling.
    """
    keys = random.integers(0, 1 << 64, (size, len(DECK)), np.uint64)
    keys &= ~np.uint64(63)
    keys |= np.arange(len(DECK), dtype=np.uint64)
    keys.sort(axis=1)
    return np.ascontiguousarray((keys.astype(np.uint8) & 63).T)


def _cards_of(suit: Array) -> Array:
    """Return the mask of all the cards of each given suit."""
    cards: Array = np.int64(_ONE_SUIT) << suit * _WIDTH
    return cards


def _one_hot(values: Array, count: int) -> Array:
    hot: Array = values == np.arange(count, dtype=np.uint8)[:, None]
    return hot


def _nth_card(cards: Array, nth: Array) -> Array:
    """Return the `nth` card in each mask, counting from 0 and from the lowest bit."""
    in_first = np.bitwise_count(cards & _ONE_SUIT)
    in_second = np.bitwise_count(cards & _ONE_SUIT << _WIDTH)
    past_first, past_second = nth >= in_first, nth >= in_first + in_second
    offset = (past_first.astype(np.uint8) + past_second) * _WIDTH
    nth = nth - in_first * past_first - in_second * past_second
    card: Array = offset + _NTH_BIT.take((cards >> offset & _ONE_SUIT) * _WIDTH + nth)
    return card
