"""Cards for the trump board that agree with the pledges and suits that a table entered."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from companion.games.eternity.cards import BEST_PLEDGE, DECK, Card, Suit
from companion.games.eternity.deal import STARTING_CARDS, Deal
from companion.games.eternity.tally import Tally
from companion.referee.eternity.outlines import KnownTrick, Outlines, trees_owed
from companion.referee.eternity.trick_suits import Suits
from companion.referee.eternity.witnesses import Layout, Pledged


class _RanOut(Exception):
    """The deck has no such card left."""


def guess_layout(
    deal: Deal,
    tallies: Sequence[Tally],
    outlines: Outlines,
    known: Sequence[KnownTrick],
    board: Suits,
    random: Random,
) -> tuple[Outlines, Layout] | None:
    """Pick at random the cards that start on the trump board and those pledged (laid aside).

    The known pledges and board suits are kept. Return the outlines (who leads, pledges and wins in
    each trick), with any pledges that the guess added, and the deck split into those cards and the
    rest. Return None if the guessed cards do not fit, so that the caller retries.
    """
    later = list(board[STARTING_CARDS:])
    entered = [(index, pledge) for index, trick in enumerate(known) for pledge in trick.pledges]
    for _, pledge in entered:
        if pledge.suit in later:
            later.remove(pledge.suit)
    outlines = _with_pledges(deal, outlines, known, len(entered) + len(later), random)
    stock, pledged = random.sample(DECK, len(DECK)), Pledged({} for _ in outlines)
    try:
        for index, pledge in entered:
            pledged[index][pledge.seat] = _take(stock, pledge.suit, pledge.trees, pledge.trees)
        places = [
            (index, seat)
            for index, trick in enumerate(outlines)
            for seat, pledges in trick.turns(deal)
            if pledges and seat not in pledged[index]
        ]
        if len(places) < len(later):
            return None
        owed, to_come = trees_owed(tallies, known), Counter(seat for _, seat in places)
        suits = iter(later)
        for index, seat in places:
            to_come[seat] -= 1
            fewest = owed[seat] - to_come[seat] * BEST_PLEDGE
            pledged[index][seat] = card = _take(stock, next(suits, None), fewest, owed[seat])
            owed[seat] -= card.trees
        suits = iter(board)
        start = tuple(_take(stock, next(suits, None)) for _ in range(STARTING_CARDS))
    except _RanOut:
        return None
    return outlines, Layout(start, pledged, stock)


def _with_pledges(
    deal: Deal, outlines: Outlines, known: Sequence[KnownTrick], wanted: int, random: Random
) -> Outlines:
    """Have more players pledge (lay a card aside) in random tricks, up to `wanted` pledges in all.

    `outlines` says who leads, pledges and wins in each trick. It has the fewest pledges that give
    the trees, but a trump board may show more. Pledges are added only where there is room.
    """
    tricks = list(outlines)
    closed = {index for index, trick in enumerate(known) if trick.closed}
    for _ in range(wanted - sum(len(trick.pledgers) for trick in tricks)):
        places = [
            (index, seat)
            for index, trick in enumerate(tricks)
            if index not in closed
            for seat in trick.may_pledge(deal)
        ]
        if places:
            index, seat = random.choice(places)
            tricks[index] = tricks[index]._replace(pledgers=(*tricks[index].pledgers, seat))
    return tuple(tricks)


def _take(stock: list[Card], suit: Suit | None, fewest: int = 0, most: int = BEST_PLEDGE) -> Card:
    """Remove and return a card with `fewest` to `most` trees, of `suit` unless that is None."""
    for card in stock:
        if suit in (None, card.suit) and fewest <= card.trees <= most:
            stock.remove(card)
            return card
    raise _RanOut
