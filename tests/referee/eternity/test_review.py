import pytest

from companion.games.eternity.deal import DEALS
from companion.referee import deal, play_round
from companion.referee.eternity import review
from companion.referee.eternity.round import table_of


def recording(choose, choices):
    def bot(view, random):
        choices.append(review.Choice(view, choose(view, random)))
        return choices[-1].play

    return bot


def at_random(view, random):
    return random.choice(view.legal_plays())


@pytest.mark.parametrize("players", DEALS)
def test_a_real_round_is_judged_on_no_more_than_the_player_saw(players):
    made = []
    bots = ["random", recording(at_random, made)] + ["random"] * (players - 2)
    played = table_of(play_round(deal(players, 4, bonus=7), 4, bot=bots))
    for found, real in zip(review.choices_in(played, 1, 7), made, strict=True):
        for part in ("hand", "trick", "past_tricks", "board", "bonus"):
            assert getattr(found.view, part) == getattr(real.view, part)
        assert found.play == real.play
        assert set(found.view.seen) <= set(real.view.seen)
        assert found.view.seen == real.view.seen or players == 2


def test_following_every_hint_costs_nothing_and_random_play_costs_much():
    hinted, careless = [], []
    obedient = recording(lambda view, _: review.hint(view).best.play, hinted)
    play_round(deal(4, 1), 1, bot=[obedient, recording(at_random, careless), "steady", "steady"])
    assert review.costliest(hinted) == []
    worst, second = review.costliest(careless)
    assert worst.cost >= second.cost >= review.COSTLY
    assert (worst.view, worst.other.play) in careless
