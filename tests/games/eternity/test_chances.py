"""What it takes to win and the closest call, each held to a search of everything."""

from functools import cache
from itertools import combinations_with_replacement, permutations
from random import Random

import pytest

from companion.games.eternity import lesson
from companion.games.eternity.chances import Chance, chances
from companion.games.eternity.closest_call import closest_call
from companion.games.eternity.deal import DEALS
from companion.games.eternity.faults import find_fault
from companion.games.eternity.tally import Tally
from tests.games.eternity.pads import pad_of
from tests.support.worked_games import CLASSIC, FIRST_TO_20


@cache
def possible_rounds(players):
    """In any seating. A second tree too many scores as the first does, and needs more room."""
    deal = DEALS[players]
    return list(
        {
            round
            for tricks in combinations_with_replacement(range(deal.tricks + 1), players)
            if sum(tricks) == deal.tricks
            for round in with_trees(tricks)
            if not find_fault(deal, round)
        }
    )


def with_trees(tricks):
    rounds = {()}
    for won in tricks:
        rounds = {
            tuple(sorted((*r, Tally(won, trees)))) for r in rounds for trees in range(won + 2)
        }
    return rounds


@cache
def every_outcome(players, bonus):
    scored = {
        tuple((tally.score(bonus), tally.harmony) for tally in round)
        for round in possible_rounds(players)
    }
    return {seating for round in scored for seating in permutations(round)}


def by_trying_everything(totals, target):
    bonus, enough = 3 if target else 7, [set() for _ in totals]
    for outcome in every_outcome(len(totals), bonus):
        points = [score for score, _ in outcome]
        if target:
            points = [score if score == max(points) else 0 for score in points]
        merits = [(t + p, 0 if target else p) for t, p in zip(totals, points, strict=True)]
        if (best := max(merits))[0] >= (target or 0):
            for seat, merit in enumerate(merits):
                if merit == best:
                    enough[seat].add(outcome[seat])
    return [
        (
            min((score - bonus for score, harmony in ways if harmony), default=None),
            min((score for score, harmony in ways if not harmony), default=None),
        )
        for ways in enough
    ]


def random_game(random, players, target):
    rounds = []
    while not rounds or not pad_of(rounds, target=target).standings.finished:
        rounds.append(random.sample(random.choice(possible_rounds(players)), players))
    return rounds


@pytest.mark.parametrize("target", [None, 14])
@pytest.mark.parametrize(("players", "games"), [(2, 60), (3, 25), (4, 5), (5, 2)])
def test_the_least_that_wins_is_what_trying_every_round_finds(players, games, target):
    random = Random(players)
    for _ in range(games):
        pad = pad_of(random_game(random, players, target)[:-1] or [[None] * players], target=target)
        found = [(chance.harmony, chance.trees) for chance in chances(pad)]
        assert found == by_trying_everything(pad.totals, target), pad.totals


def test_drawing_level_wins_on_the_last_round():
    rounds = [[(4, 3), (3, 0)], [(2, 2), (5, 0)]]
    assert chances(pad_of(rounds)) == [Chance(0, 0, 0), Chance(9, 2, None)]
    assert pad_of([*rounds, [(5, 0), (2, 2)]]).standings.winners == (1,)


def test_nobody_is_promised_a_harmony_that_no_round_can_give():
    rounds = [[(6, 6), (2, 0), (2, 0)], [(2, 2), (4, 1), (4, 0)]]
    assert chances(pad_of(rounds))[1:] == [Chance(13, 6, None), Chance(14, None, None)]


def test_there_are_no_chances_until_a_round_can_end_the_game_or_while_one_needs_mending():
    unmended = [[(4, 4), (3, 2), (3, 4), (1, 0)], CLASSIC[1]]
    for rounds in (CLASSIC[:1], CLASSIC, unmended, [CLASSIC[0], [None] * 4, CLASSIC[2]]):
        assert chances(pad_of(rounds)) == []
    assert chances(pad_of(FIRST_TO_20[:1], target=20)) == []
    assert chances(pad_of(FIRST_TO_20[:2], target=20))[0] == Chance(7, 4, None)


def calls_by_replaying(rounds, cut_short, target):
    def winners(rounds):
        pad = pad_of(rounds, target=target)
        return (pad.cut_short() if cut_short else pad).standings.winners

    for number, round in enumerate(rounds, 1):
        for seat, (tricks, trees) in enumerate(round):
            for tally in (Tally(tricks, trees + step) for step in (1, -1) if trees + step >= 0):
                other = (*round[:seat], tally, *round[seat + 1 :])
                if not find_fault(DEALS[len(round)], other):
                    won = winners([*rounds[: number - 1], other, *rounds[number:]])
                    if won not in ((), winners(rounds)):
                        yield number, seat, tally, won


@pytest.mark.parametrize("target", [None, 10])
@pytest.mark.parametrize("players", DEALS)
def test_the_closest_call_is_the_latest_that_replaying_every_tree_finds(players, target):
    random, outcomes = Random(players), set()
    for game in range(12):
        rounds = random_game(random, players, target)
        rounds = rounds[:-1] if (cut_short := game % 4 == 0 and len(rounds) > 1) else rounds
        pad = pad_of(rounds, target=target)
        call = closest_call(pad.cut_short() if cut_short else pad)
        calls = list(calls_by_replaying(rounds, cut_short, target))
        assert bool(call) == bool(calls)
        if call:
            assert (call.round, call.seat, call.instead, call.winners) in calls
            assert call.round == calls[-1][0]
        outcomes.add(bool(call))
    assert outcomes == {True, False}


def test_the_lesson_can_happen_and_goes_as_its_page_says():
    assert find_fault(DEALS[4], lesson.TALLIES) is None
    assert lesson.NAMES[lesson.TRICK.best.seat] == "Dev"
    assert [(play.seat, play.card.trees) for play in lesson.TRICK.plays if play.pledge] == [(2, 2)]
