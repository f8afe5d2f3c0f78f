from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from companion.games.eternity.board import Board
from companion.games.eternity.cards import Suit
from companion.games.eternity.deal import DEALS
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from companion.games.eternity.tricks import Pledge, Tricks
from companion.referee import Refusal
from companion.referee.eternity.retelling import EnteredRound, retell, winners_fit
from tests.referee.eternity.tracked import board_only, followed, played


def winners(tricks):
    return [trick.winner for trick in tricks.played]


def pledges(tricks):
    return [set(trick.pledges) for trick in tricks.played]


def retold(clues):
    """Held to the tally, to the winners, and to whatever else it claims to keep."""
    retelling = retell(clues)
    assert winners_fit(clues) == bool(retelling)
    if not retelling:
        return None
    cards = retelling.cards
    assert (cards.tricks.tallies, cards.revokes) == (clues.tallies, [])
    assert clues.last_trick in (None, winners(cards.tricks)[-1])
    if entered := clues.tricks:
        count = len(entered.played)
        assert cards.tricks.first_leader == entered.first_leader
        assert winners(cards.tricks)[:count] == winners(entered)
        if retelling.keeps_pledges:
            assert pledges(cards.tricks)[:count] == pledges(entered)
            assert all(one in cards.tricks.played[count].pledges for one in entered.pledges)
    if retelling.keeps_board:
        assert cards.board.cards[: min(2, len(clues.board.cards))] == clues.board.cards[:2]
        assert Counter(clues.board.cards) <= Counter(cards.board.cards)
    return retelling


def tapped_at_random(deal, random):
    """Anything that the pad lets a table tap, with a liking for one suit."""
    suits = [Suit.SEA] * random.choice([0, 9]) + list(Suit)
    board = Board(tuple(Suit), tuple(random.choices(suits, k=2)))
    tricks, seats = Tricks(deal, random.randrange(deal.players)), range(deal.players)
    stop = random.randrange(deal.tricks + 1)
    while True:
        if len(tricks.played) <= stop:
            seen = board, tricks
        if tricks.over:
            break
        with suppress(Refusal):
            if random.random() < 0.7:
                pledge = Pledge(random.choice(seats), random.choice(suits), random.randrange(3))
                tricks.pledge(pledge).placed(board)
                tricks = tricks.pledge(pledge)
            else:
                board, tricks = tricks.placed(board), tricks.win(random.choice(seats))
    tallies = list(tricks.tallies)
    if random.random() < 0.5:
        random.shuffle(tallies)
    return EnteredRound(deal, tuple(tallies), random.choice([None, tricks.leader]), *seen)


@pytest.mark.parametrize("players", DEALS)
def test_a_real_round_keeps_all_that_was_entered_wherever_the_table_stopped(players):
    for seed in range(30):
        real = played(players, seed)
        for clues in (followed(real), followed(real, seed)):
            assert retold(clues)[1:] == (True, True)
        assert retold(board_only(real)).cards.board == real.board
        shown = real.board.cards[: seed % 6]
        assert retold(board_only(real, len(shown))).cards.board.cards[: len(shown)] == shown


@pytest.mark.parametrize("players", DEALS)
def test_whatever_was_tapped_is_retold_truly_or_not_at_all(players):
    random, outcomes = Random(players), set()
    for _ in range(150):
        clues = tapped_at_random(DEALS[players], random)
        if not find_fault(clues.deal, clues.tallies, clues.tricks.first_leader, clues.last_trick):
            outcomes.add((retelling := retold(clues)) and retelling.keeps_pledges)
    assert outcomes == {None, True, False}


def won_by(order, tallies, last_trick=None):
    tricks = Tricks(DEALS[len(tallies)], 0)
    for seat in order:
        tricks = tricks.win(seat)
    board = Board(tuple(Suit), (Suit.SKY, Suit.SEA))
    return EnteredRound(
        tricks.deal, tuple(Tally(*one) for one in tallies), last_trick, board, tricks
    )


@pytest.mark.parametrize("seats", [*permutations(range(3))], ids=str)
def test_winners_alone_are_kept_and_the_pledges_put_in(seats):
    order = [*seats * 3, 0]
    assert not retold(won_by(order, [(4, 4), (3, 3), (3, 2)])).keeps_pledges


def test_winners_that_the_tally_rules_out():
    plain = [(4, 0), (3, 0), (3, 0)]
    assert not retold(won_by([1] * 4, plain))
    assert not retold(won_by([1] * 3, plain, last_trick=1))
    assert not retold(won_by([0, 1, 2] * 3 + [0], plain, last_trick=1))
    # Seat 0 needs six tricks that it neither leads nor wins.
    assert retold(won_by([0, 0, 0], [(3, 12), (4, 0), (3, 0)]))
    assert not retold(won_by([0, 1, 0], [(3, 12), (4, 0), (3, 0)]))
