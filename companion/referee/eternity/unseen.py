"""Random deals of the cards that a player cannot see, true to what the play has revealed."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import comb, prod
from operator import sub
from random import Random

from companion.games.eternity.cards import DECK, Card, Suit
from companion.referee.eternity.view import View, public_play

_Shape = tuple[int, ...]
"""A number of cards of each suit."""


def possible_hands(view: View, count: int, random: Random) -> Iterator[dict[int, list[Card]]]:
    """Yield `count` deals of the other seats' hands. Every possible deal is equally likely.

    The seats that are known to lack a suit are dealt first. The others share what is left.
    """
    table, known = public_play(view), {*view.seen, *view.hand}
    piles = [[card for card in DECK if card.suit == suit and card not in known] for suit in Suit]
    sizes = dict.fromkeys(range(view.players), table.tricks.deal.cards_each)
    for play in table.plays:
        sizes[play.seat] -= 1
    del sizes[view.seat]
    lacking = {seat: suits for seat in sizes if (suits := table.lacks(seat))}
    splits = dict(_splits(tuple(map(len, piles)), [(sizes[s], lacking[s]) for s in lacking]))

    for split in random.choices(list(splits), list(splits.values()), k=count):
        left = [random.sample(pile, len(pile)) for pile in piles] if lacking else piles
        hands = {
            seat: [
                pile.pop() for pile, cards in zip(left, shape, strict=True) for _ in range(cards)
            ]
            for seat, shape in zip(lacking, split, strict=True)
        }
        rest = [card for pile in left for card in pile]
        random.shuffle(rest)
        for seat in sorted(sizes.keys() - lacking.keys()):
            hands[seat] = [rest.pop() for _ in range(sizes[seat])]
        yield hands


def _splits(
    left: _Shape, hands: Sequence[tuple[int, set[Suit]]]
) -> Iterator[tuple[tuple[_Shape, ...], int]]:
    """Yield each way to share out the suits, with the number of deals that share them that way.

    Each of `hands` is a number of cards, and the suits that it must not hold.
    """
    if not hands:
        yield (), 1
        return
    (size, lacks), *others = hands
    counts = [
        range(1 if suit in lacks else most + 1) for suit, most in zip(Suit, left, strict=True)
    ]
    for shape in product(*counts):
        if sum(shape) == size:
            ways = prod(map(comb, left, shape))
            for shapes, later_ways in _splits(tuple(map(sub, left, shape)), others):
                yield (shape, *shapes), ways * later_ways
