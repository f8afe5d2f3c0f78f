from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from companion.games.eternity.cards import DECK, Suit
from companion.games.eternity.deal import DEALS
from companion.games.eternity.following import Play
from companion.referee import Refusal, advise, deal, play_game, play_round
from companion.referee.eternity.playouts import play_out
from companion.referee.eternity.round import begin, dealt_of, table_of
from companion.referee.eternity.unseen import possible_hands
from tests.referee.eternity.scenes import after, arranged


def part_played(round, cards, seed):
    random = Random(seed)
    for _ in range(cards):
        round = round.play(random.choice(round.legal_plays()))
    return round


@pytest.mark.parametrize("players", DEALS)
def test_playing_out_the_real_hands_ends_as_steady_bots_do_in_the_reference(players):
    for seed in range(12):
        random = Random(seed)
        dealt = dealt_of(deal(players, seed, leader=1, tiles=random.sample(list(Suit), 3)))
        seated = replace(DEALS[players], order=tuple(random.sample(range(players), players)))
        round = part_played(begin(dealt, seated), random.randrange(28), seed)
        plays, others = round.legal_plays(), dict(enumerate(round.hands))
        del others[round.turn]
        ends = [play_round(round.play(play), 0, bot="steady") for play in plays]
        expected = [{end.tallies[round.turn]: 1} for end in ends]
        assert play_out(round.view(), plays, [others]) == expected


@pytest.mark.parametrize("players", DEALS)
def test_the_plays_so_far_would_have_been_legal_with_every_imagined_deal(players):
    for seed in range(10):
        start = deal(players, seed)
        round = part_played(start, 17 + seed, seed)
        view, plays = round.view(), table_of(round).plays
        for hands in possible_hands(view, 5, Random(seed)):
            assert all(map(set(view.seen).isdisjoint, hands.values()))
            hands[view.seat] = list(view.hand)
            for play in plays:
                hands[play.seat].append(play.card)
            imagined = replace(start, hands=tuple(tuple(hands[seat]) for seat in range(players)))
            assert len(set(sum(imagined.hands, ()))) == len(sum(start.hands, ()))
            for play in plays:
                imagined = imagined.play(play)


def test_every_possible_deal_is_equally_likely():
    round = part_played(deal(3, 5), 21, 5)
    view, table = round.view(), table_of(round)
    one, other = {0, 1, 2} - {view.seat}
    unseen = set(DECK) - set(view.seen) - set(view.hand)
    possible = {
        frozenset(hand)
        for hand in combinations(unseen, 3)
        if not table.lacks(one) & {card.suit for card in hand}
        and not table.lacks(other) & {card.suit for card in unseen - set(hand)}
    }
    assert len(possible) == 10  # Of 20, since one seat lacks Sea.
    dealt = Counter(frozenset(hands[one]) for hands in possible_hands(view, 3000, Random(1)))
    assert dealt == pytest.approx(dict.fromkeys(possible, 3000 / len(possible)), rel=0.2)


def test_a_seat_shows_what_it_lacks_by_playing_but_not_by_pledging():
    round = arranged("sky-13..14", "sea-1..10", "sky-1..10", "earth-1..10", "sea-11..14 sky-11")
    table = table_of(after(round, "sea-1 sky-1 earth-1 earth-11*"))
    assert [table.lacks(seat) for seat in range(4)] == [set(), {"sea"}, {"sea", "sky"}, set()]


def test_advice_ranks_every_legal_play_and_ignores_where_the_hidden_cards_really_are():
    round = part_played(deal(4, 5), 1, 5)
    first, own, third, fourth = round.hands
    advice = advise(round.view(), 1)
    assert advice == advise(replace(round, hands=(first, own, fourth, third)).view(), 1)
    assert sorted(one.play for one in advice) == sorted(round.legal_plays())
    assert [one.points for one in advice] == sorted((one.points for one in advice), reverse=True)
    assert advice != advise(round.view(), 2)


@pytest.mark.parametrize("bonus", [0, 2, 7])
def test_advice_on_the_last_card_is_exact_for_any_bonus(bonus):
    round = part_played(deal(4, 2, bonus=bonus), 39, 2)
    for play, points, harmony in advise(round.view(), 1, deals=3):
        tally = round.play(play).tallies[play.seat]
        assert (points, harmony) == (tally.score(bonus), tally.harmony)
    assert advise(round.play(play).view(), 1) == []


@pytest.mark.parametrize("deals", [0, 10_001])
def test_advice_from_too_few_or_too_many_deals_is_refused(deals):
    with pytest.raises(Refusal, match="deals_range"):
        advise(deal(4, 1).view(), 1, deals=deals)


@pytest.mark.parametrize("players", DEALS)
def test_the_coach_outscores_steady_on_the_same_deals(players):
    def points(bot):
        bots = [bot] + ["steady"] * (players - 1)
        rounds = [play_round(deal(players, seed), seed, bot=bots) for seed in range(8)]
        return sum(round.tallies[0].score(2) for round in rounds)

    assert points("coach") > 1.2 * points("steady")


def test_a_function_plays_with_its_own_view_and_each_rounds_bonus():
    views = []

    def first_legal(view, _random):
        views.append(view)
        return view.legal_plays()[0]

    game = play_game(3, 1, bot=["steady", first_legal, "random"], bonuses=[5, 9])
    assert [(view.seat, view.bonus) for view in views] == [(1, 5)] * 10 + [(1, 9)] * 10
    view, (_, own, _) = views[3], dealt_of(game.rounds[0]).hands
    laid = {play.card for trick in (*view.past_tricks, view.trick) for play in trick}
    assert set(view.hand) == set(own) - laid
    assert view.seen == tuple(sorted(laid | set(view.face_up)))
    assert len(view.face_up) == 12
    assert view.trump == max(view.board, key=view.board.get)


@pytest.mark.parametrize("players", DEALS)
def test_nothing_in_a_view_names_a_card_of_another_hand(players):
    round = part_played(deal(players, 1), 9, 1)
    hidden = {card for hand in round.hands for card in hand} - set(round.hands[round.turn])
    inside = repr(round.view())
    assert repr(round.hands[round.turn][0]) in inside
    assert [card for card in hidden if repr(card) in inside] == []


@pytest.mark.parametrize("choose", [lambda view: None, lambda view: Play(0, view.hand[0], True)])
def test_an_illegal_play_is_refused_with_the_bots_name_and_the_position(choose):
    def cheat(view, _random):
        return choose(view)

    with pytest.raises(Refusal) as raised:
        play_round(round := deal(4, 1), 1, bot=cheat)
    details = raised.value.details
    assert (details["bot"], details["number"], details["trick"]) == ("cheat", 0, 1)
    assert details["hand"].split() == list(map(str, round.hands[0]))
