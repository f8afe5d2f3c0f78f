"""A complete legal round for any tally that the pad accepts.

It is built from its plays, and the hands are then whatever each seat played. First comes an
outline of the tricks, then the pledged cards, which fix trump, then the suits, and last the ranks.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from companion.games import shapes
from companion.games.eternity.board import Board, read_tiles
from companion.games.eternity.cards import BEST_PLEDGE, DECK, Card, Suit
from companion.games.eternity.deal import STARTING_CARDS, Deal, deal_for
from companion.games.eternity.faults import check_range, find_fault
from companion.games.eternity.following import Play, winning_suit
from companion.games.eternity.tally import Tally
from companion.games.refusal import Malformed
from companion.referee.eternity.outlines import Outlines, outline
from companion.referee.eternity.round import Dealt, Round, begin
from companion.referee.eternity.trick_suits import Suits, TrickConstraints, choose_suits

Pledged = list[dict[int, Card]]
"""For each trick, the card that each of its pledgers lays aside."""


class Layout(NamedTuple):
    """The deck, split into the cards that reach the trump board and the rest."""

    start: tuple[Card, ...]
    pledged: Pledged
    stock: list[Card]


def witness(
    tricks: Sequence[int],
    trees: Sequence[int],
    *,
    leader: int | None = None,
    last_trick: int | None = None,
    tiles: Sequence[str] = tuple(Suit),
) -> Round:
    """Build an example of a full legal round in which the players get these tricks and trees.

    If there is none, raise the Refusal that the score pad would give.
    """
    deal, tallies = _checked(tricks, trees, leader, last_trick)
    outlines = outline(deal, tallies, leader, last_trick)
    assert outlines, "The pad's check promised room for every pledge."
    return fill_in(deal, tallies, outlines, read_tiles(list(tiles)))


def fill_in(
    deal: Deal, tallies: Sequence[Tally], outlines: Outlines, tiles: tuple[Suit, ...]
) -> Round:
    """Choose all the cards for a round, and return it played to its end.

    `outlines` says who leads, pledges and wins in each trick, and `tallies` how many trees each
    player must earn.
    """
    # The deck is shuffled only to look like a real deal. Any order would do.
    stock = Random(str(tallies)).sample(DECK, len(DECK))
    pledged, start = _take_pledges_and_start(stock, outlines, tallies)
    round = play_out(deal, outlines, tiles, Layout(start, pledged, stock))
    assert round, "The deck has room for any outline."
    return round


def play_out(
    deal: Deal,
    outlines: Outlines,
    tiles: tuple[Suit, ...],
    layout: Layout,
    max_dead_ends: int | None = None,
) -> Round | None:
    """Build a full round by choosing each trick's cards from the unused ones in `layout`.

    `outlines` says who leads, pledges and wins in each trick, and `layout` fixes the starting and
    pledged cards. Return None if no way is found.
    """
    start, pledged, stock = layout.start, layout.pledged, list(layout.stock)
    board = Board(tiles).add(*(card.suit for card in start))
    constraints = _trick_constraints(deal, outlines, pledged, board)
    suits = choose_suits(constraints, Counter(card.suit for card in stock), max_dead_ends)
    if suits is None:
        return None

    plays = []
    for trick, aside, constraint, its_suits in zip(
        outlines, pledged, constraints, suits, strict=True
    ):
        cards = iter(_take_trick(stock, constraint, its_suits))
        for seat, pledges in trick.turns(deal):
            plays.append(Play(seat, aside[seat] if pledges else next(cards), pledges))
    hands = tuple(
        tuple(sorted(play.card for play in plays if play.seat == seat))
        for seat in range(deal.players)
    )
    round = begin(Dealt(board.tiles, outlines[0].leader, hands, start, tuple(stock)), deal)
    for play in plays:
        round = round.play(play)
    return round


def _checked(
    tricks: Sequence[int], trees: Sequence[int], leader: int | None, last_trick: int | None
) -> tuple[Deal, tuple[Tally, ...]]:
    """Validate each player's tricks and trees, and return the dealing rules and those results.

    Refuse them if no legal round gives them.
    """
    if len(tricks) != len(trees):
        raise Malformed("uneven_tally")
    deal = deal_for(len(tricks))
    tallies = tuple(
        Tally(shapes.whole_number(won, "tricks"), shapes.whole_number(taken, "trees"))
        for won, taken in zip(tricks, trees, strict=True)
    )
    for seat, tally in enumerate(tallies):
        check_range(deal, seat, tally)
    for field, entered in (("leader", leader), ("last_trick", last_trick)):
        if entered is not None:
            deal.check_seat(shapes.whole_number(entered, field))
    if fault := find_fault(deal, tallies, leader, last_trick):
        raise fault
    return deal, tallies


def _take(stock: list[Card], suit: Suit, trees: int | None = None) -> Card:
    """Remove and return a card of this suit from the stock, with `trees` trees if that is given."""
    card = next(card for card in stock if card.suit == suit and trees in (None, card.trees))
    stock.remove(card)
    return card


def _take_pledges_and_start(
    stock: list[Card], outlines: Outlines, tallies: Sequence[Tally]
) -> tuple[Pledged, tuple[Card, ...]]:
    """Remove the pledged cards and the starting cards from the stock, and return both.

    The suits take turns, cards with the most trees first, so that no suit runs out of any kind of
    card.
    """
    owed, wanted = [tally.trees for tally in tallies], []
    for index, trick in enumerate(outlines):
        for seat in trick.pledgers:
            wanted.append((trees := min(owed[seat], BEST_PLEDGE), index, seat))
            owed[seat] -= trees
    suits = cycle(Suit)
    pledged: Pledged = [{} for _ in outlines]
    for trees, index, seat in sorted(wanted, reverse=True):
        pledged[index][seat] = _take(stock, next(suits), trees)
    return pledged, tuple(_take(stock, next(suits)) for _ in range(STARTING_CARDS))


def _trick_constraints(
    deal: Deal, outlines: Outlines, pledged: Pledged, board: Board
) -> list[TrickConstraints]:
    """Return what limits each trick's suits: who plays, who must win, and what is trump.

    Each also has the suits that seats pledge from then on, and so must still hold. Trump moves as
    the pledged cards reach the board.
    """
    constraints = []
    for index, trick in enumerate(outlines):
        seats = tuple(seat for seat, pledges in trick.turns(deal) if not pledges)
        later = ((seat, card.suit) for aside in pledged[index:] for seat, card in aside.items())
        constraints.append(TrickConstraints(seats, trick.winner, board.trump, frozenset(later)))
        board = board.add(*(card.suit for card in pledged[index].values()))
    return constraints


def _take_trick(stock: list[Card], constraint: TrickConstraints, suits: Suits) -> list[Card]:
    """Take cards of these suits from the stock, and swap the best into the winner's place."""
    cards = [_take(stock, suit) for suit in suits]
    best = cards.index(
        max(card for card in cards if card.suit == winning_suit(suits, constraint.trump))
    )
    winner = constraint.seats.index(constraint.winner)
    cards[best], cards[winner] = cards[winner], cards[best]
    return cards
