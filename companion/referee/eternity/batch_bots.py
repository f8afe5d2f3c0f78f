"""The random and steady bots, restated for a batch. Tests hold them to bots.py move by move.

Each returns two arrays: the card that the seat on turn lays in each round, and whether it pledges.
"""

from collections.abc import Sequence

import numpy as np

from companion.games.eternity.cards import DECK, Card, Suit
from companion.referee.eternity.batch import ONE_SUIT, WIDTH, Array, Batch

NAMES = ("random", "steady")

_BITS = (np.arange(1 << WIDTH)[:, None] >> np.arange(WIDTH) & 1).astype(np.uint8)
_NTH_BIT = np.argsort(1 - _BITS, axis=1, kind="stable").astype(np.uint8).ravel()
"""A look-up table: index mask * 14 + n holds the position of a one-suit mask's nth set bit."""

_NO_TREE, _ONE_TREE, _TWO_TREES = (
    sum(1 << index for index, card in enumerate(DECK) if card.trees == trees) for trees in range(3)
)


def _preferences(trump: Suit) -> list[list[Card]]:
    """Return the deck in each order that the steady bot chooses by, its first choice first.

    The orders are for playing a weak card, playing a strong one, pledging for trees, and pledging
    for none. Between cards of equal strength, they follow what the bot does with a sorted hand.
    """

    def strength(card: Card) -> tuple[bool, int]:
        return card.suit == trump, card.rank

    hand = sorted(DECK)
    weakest = sorted(hand, key=strength)
    return [weakest, weakest[::-1], sorted(hand, key=strength, reverse=True), hand]


_ORDERS = [order for trump in Suit for order in _preferences(trump)]
_ORDERS_PER_TRUMP = len(_ORDERS) // len(Suit)
_LIKING = np.array(
    [[len(DECK) - order.index(card) for card in DECK] for order in _ORDERS], np.uint8
)
_MOST_LIKED = [
    np.concatenate([(_BITS * liking).max(axis=1) for liking in of_one_suit])
    for of_one_suit in np.hsplit(_LIKING, len(Suit))
]
"""A table for each suit: index order * 2**14 + mask holds the mask's best liking."""

_LIKED_CARD = np.argsort(_LIKING, axis=1).astype(np.uint8).ravel()
"""A look-up table: index order * 42 + liking - 1 holds the card that is liked that much."""


def seated_plays(batch: Batch, bots: Sequence[str], random: np.random.Generator) -> Sequence[Array]:
    """Choose the play of the bot whose turn it is, given the name of each seat's bot."""
    if "steady" not in bots:
        return random_plays(batch, random)
    if "random" not in bots:
        return steady_plays(batch)
    is_steady = np.array([bot == "steady" for bot in bots]).take(batch.turn)
    either = zip(steady_plays(batch), random_plays(batch, random), strict=True)
    return [np.where(is_steady, steady, at_random) for steady, at_random in either]


def random_plays(batch: Batch, random: np.random.Generator) -> tuple[Array, Array]:
    """Choose any legal play with equal chance."""
    playable, pledgeable = batch.legal()
    plays = np.bitwise_count(playable)
    moves = plays + np.bitwise_count(pledgeable)
    choice = (random.random(len(moves), np.float32) * moves).astype(np.uint8)
    pledge = choice >= plays
    cards = playable ^ (playable ^ pledgeable) * pledge
    return _nth_card(cards, choice - plays * pledge), pledge


def steady_plays(batch: Batch) -> tuple[Array, Array]:
    """Choose what the steady bot would: first a set of cards, then the one that it likes most."""
    (playable, pledgeable), bare = batch.legal(), batch.bare_tricks()
    planting = (pledgeable & _TWO_TREES) * (bare >= 2)
    planting |= (pledgeable & _ONE_TREE) * ((bare >= 1) & (planting == 0))
    plants = planting != 0

    # It wants to win only if it has trees to spare, and sheds its strongest card that does as it
    # wants. If it has no such card and wants to lose, it dodges the trick by pledging for no tree.
    wanted = playable & (batch.winning_cards() ^ np.int64(-1) * (bare >= 0))
    sheds = ~plants & (wanted != 0)
    dodging = (pledgeable & _NO_TREE) * (~plants & ~sheds & (bare >= 0))
    dodges = dodging != 0

    cards = planting | wanted * sheds | dodging
    cards |= playable * (cards == 0)
    order = batch.trump * _ORDERS_PER_TRUMP + sheds + plants * np.uint8(2) + dodges * np.uint8(3)
    return _most_liked(cards, order.astype(np.intp)), plants | dodges


def _most_liked(cards: Array, order: Array) -> Array:
    """Return the card of each mask that comes first in the given one of _ORDERS."""
    start = order << WIDTH
    first, second, third = (
        table.take(start | cards >> suit * WIDTH & ONE_SUIT)
        for suit, table in enumerate(_MOST_LIKED)
    )
    card: Array = _LIKED_CARD.take(
        order * len(DECK) + (np.maximum(np.maximum(first, second), third) - 1)
    )
    return card


def _nth_card(cards: Array, nth: Array) -> Array:
    """Return the `nth` card in each mask, counting from 0 and from the lowest bit."""
    in_first = np.bitwise_count(cards & ONE_SUIT)
    in_second = np.bitwise_count(cards & ONE_SUIT << WIDTH)
    past_first, past_second = nth >= in_first, nth >= in_first + in_second
    offset = (past_first.astype(np.uint8) + past_second) * WIDTH
    nth = nth - in_first * past_first - in_second * past_second
    card: Array = offset + _NTH_BIT.take((cards >> offset & ONE_SUIT) * WIDTH + nth)
    return card
