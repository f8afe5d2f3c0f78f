"""Thousands of rounds at once, in NumPy. This restates the rules for speed.

Tests compare it with the reference engine move by move. A card is its index in DECK, and a set of
cards is a 64-bit mask with 14 bits for each suit. The last dimension of an array is the round.
Multiplying by booleans replaces np.where, which is slow on random conditions.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.games.eternity.cards import DECK, RANKS, Suit
from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.following import Play
from companion.games.eternity.tally import Tally
from companion.games.eternity.tricks import Tricks
from companion.games.game import Record
from companion.referee.eternity.records import record_of
from companion.referee.eternity.round import Dealt

Array = NDArray[Any]

WIDTH = len(RANKS)
ONE_SUIT = (1 << WIDTH) - 1
_TREES = np.array([card.trees for card in DECK], np.uint8)


class Batch:
    """Many rounds played in step, from the start of a trick.

    They begin with the same `tricks` played and the same order of the `tiles`, but each has its
    own `columns` of the trump board (by suit) and its own `hands` (by seat).
    """

    _best: Array

    def __init__(self, tricks: Tricks, tiles: Sequence[Suit], columns: Array, hands: Array) -> None:
        self.deal, self.size = tricks.deal, hands.shape[1]
        self._columns, self._hands, self._rounds = columns, hands, np.arange(self.size)
        self._tiles = np.array([list(Suit).index(suit) for suit in tiles], np.uint8)
        seats = range(self.deal.players)
        self._turn_orders = np.array([self.deal.turn_order(seat) for seat in seats]).T
        self._tricks_left = self.deal.tricks - len(tricks.played)
        self._plays: list[tuple[Array, Array, Array]] = []
        tallies = np.array(tricks.tallies, np.uint8).T
        self.tricks, self.trees = tallies[:, :, None].repeat(self.size, axis=2)
        self._begin_trick(leader=np.full(self.size, tricks.leader))

    @property
    def over(self) -> bool:
        return not self._tricks_left

    def legal(self) -> tuple[Array, Array]:
        """Return masks of the cards that the seat on turn may play, and of those it may pledge."""
        hand = self._hands.take(self._place)
        if self._step == 0:
            return hand, np.zeros_like(hand)
        playable = hand & self._led_cards
        playable |= (hand & self._trump_cards) * (playable == 0)
        playable |= hand * (playable == 0)
        return playable, hand * (self._pledges < self.deal.pledges_per_trick)

    def winning_cards(self) -> Array:
        """Return a mask of all the cards that would beat those in the trick so far."""
        if self._step == 0:
            return np.full(self.size, -1, np.int64)
        is_trumped, rank = self._best >= 128, self._best >> 3 & 15
        suit = self._led + (self.trump - self._led) * is_trumped
        higher = (np.int64(ONE_SUIT) >> rank << rank) << suit * WIDTH
        cards: Array = higher | self._trump_cards * ~is_trumped
        return cards

    def bare_tricks(self) -> Array:
        """Return the tricks less the trees of the seat on turn."""
        bare: Array = (self.tricks - self.trees).view(np.int8).take(self._place)
        return bare

    def play(self, card: Array, pledge: Array) -> None:
        """Play or pledge one card in every round, and resolve the trick if that completes it."""
        self._plays.append((self.turn.astype(np.uint8), card, pledge))
        seat, suit = self._plays[-1][0], card // WIDTH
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
        strength = is_trump * np.uint8(128) | (card - suit * WIDTH + 1) * 8 | seat
        self._best = np.maximum(self._best, strength * ((is_trump | (suit == self._led)) & ~pledge))
        if self._step + 1 < self.deal.cards_per_trick:
            self._begin_turn(self._step + 1)
        else:
            winner = self._best & 7
            self.tricks += _one_hot(winner, self.deal.players)
            self._tricks_left -= 1
            self._begin_trick(winner)

    def _begin_trick(self, leader: Array) -> None:
        first, second, third = self._columns[self._tiles]
        third_leads = (third > first) & (third > second)
        self.trump = self._tiles.take(((second > first) & ~third_leads) + third_leads * np.uint8(2))
        self._trump_cards = _cards_of(self.trump)
        self._order = self._turn_orders.take(leader, axis=1)
        self._pledges = np.zeros_like(first)
        self._best = np.zeros_like(first)
        self._begin_turn(0)

    def _begin_turn(self, step: int) -> None:
        self._step, self.turn = step, self._order[step]
        self._place = self.turn * self.size + self._rounds


class DealtBatch(Batch):
    """Newly shuffled rounds, each with seat 0 to lead and the tiles in their usual order."""

    def __init__(self, deal: Deal, size: int, random: np.random.Generator) -> None:
        self._decks, dealt = _shuffled(size, random), deal.players * deal.cards_each
        cards = self._decks[:dealt].reshape(deal.players, deal.cards_each, size)
        start = self._decks[dealt : dealt + STARTING_CARDS] // WIDTH
        columns = np.array([(start == suit).sum(0, np.uint8) for suit in range(len(Suit))])
        super().__init__(Tricks(deal, 0), tuple(Suit), columns, (np.int64(1) << cards).sum(axis=1))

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


def count_tallies(tricks: Array, trees: Array) -> Counter[Tally]:
    """Count how many of the rounds ended with each tally, given one seat's tricks and trees."""
    base = int(trees.max()) + 1
    counts = np.bincount(tricks.astype(np.intp) * base + trees).tolist()
    return Counter({Tally(*divmod(key, base)): times for key, times in enumerate(counts) if times})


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
    cards: Array = np.int64(ONE_SUIT) << suit * WIDTH
    return cards


def _one_hot(values: Array, count: int) -> Array:
    hot: Array = values == np.arange(count, dtype=np.uint8)[:, None]
    return hot
