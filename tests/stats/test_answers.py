"""A player's three answers, tried on simulated players."""

from collections import Counter
from datetime import date

import numpy as np
import pytest

from companion.games.eternity.deal import DEALS
from companion.games.eternity.options import CLASSIC_BONUSES
from companion.games.eternity.tally import Tally
from companion.games.game import rank
from companion.referee.eternity.batch import DealtBatch
from companion.referee.eternity.batch_bots import seated_plays
from companion.stats import answers
from companion.stats.statistics import Statistics
from companion.store.ledger.history.results import Finished, Placing
from tests.support.sheets import imported, played, result, sheet

GROUPS = 40
STEADY = ["steady"] * 4
ONE_RANDOM = ["random", "steady", "steady", "steady"]


def games_between(bots, count, random):
    """Yield classic games between players who are each named by their place in `bots`."""
    by_round = []
    for bonus in CLASSIC_BONUSES:
        leader = random.integers(len(bots))
        batch = DealtBatch(DEALS[len(bots)], count, random)
        while not batch.over:
            batch.play(*seated_plays(batch, np.roll(bots, leader).tolist(), random))
        tricks, trees = (
            np.roll(each, -leader, 0).T.tolist() for each in (batch.tricks, batch.trees)
        )
        games = ([*map(Tally, *game)] for game in zip(tricks, trees, strict=True))
        by_round.append([[(t.score(bonus), t.verdict) for t in game] for game in games])
    for rounds in zip(*by_round, strict=True):
        own = [list(each) for each in zip(*rounds, strict=True)]
        totals = [sum(points for points, _ in each) for each in own]
        ranks = rank([(total,) for total in totals])
        seats = range(len(bots))
        placings = [Placing(str(s), totals[s], ranks[s], ranks[s] == 1, own[s]) for s in seats]
        yield Finished("table", "uuid", None, date(2026, 1, 1), "classic", placings)


def told(*stretches):
    """Count what player 0 is told in each of many groups. A stretch is its bots and its games."""
    random, said = np.random.default_rng(1), Counter()
    for _ in range(GROUPS):
        statistics = Statistics()
        for bots, count in stretches:
            for game in games_between(bots, count, random):
                statistics.add(game)
        career = statistics.careers["0"]
        form = answers.form(career, by_totals=["classic"])
        said["better" if form.latest_mean > form.earlier_mean else "worse"] += form.is_clear
        said["beaten"] += answers.rivals(career, ()).is_clear
        for slip in answers.slips(career, statistics.careers.values(), "harmony"):
            said[slip.verdict] += slip.stands_out
    return +said


@pytest.mark.parametrize("games", [12, 60])
def test_equal_bots_are_seldom_told_that_they_differ(games):
    assert told((STEADY, games)).total() <= 0.06 * 3 * GROUPS  # Each is given three answers.


def test_equal_bots_are_not_blamed_for_the_size_of_their_tables():
    assert told((["steady"] * 5, 30), (["steady"] * 2, 30)).total() <= 0.06 * 3 * GROUPS


def test_a_bot_that_changed_is_noticed():
    assert told((ONE_RANDOM, 30), (STEADY, 30))["better"] >= 0.9 * GROUPS
    assert told((STEADY, 45), (ONE_RANDOM, 15))["worse"] >= 0.7 * GROUPS


def test_a_bot_that_pledges_at_random_is_told_so_and_who_beats_it():
    said = told((ONE_RANDOM, 50))
    assert min(said["too_much"], said["beaten"]) >= 0.9 * GROUPS
    assert not said["too_little"]


def answers_of(club, name):
    club.open("/").follow("Leaderboard").follow(name)
    return [club.texts(f"#about-{topic} > *") for topic in ("form", "rivals", "slips")]


def test_after_one_game_there_are_too_few_to_tell(club):
    assert {answer for _, answer, _ in answers_of(club, "Ana")} == {
        "There are too few games to tell."
    }


def test_the_page_gives_each_answer_with_its_evidence(club):
    imported(
        sheet(
            *(
                result(n, f"2020-01-{n:02}", Kim=5 + 10 * (n > 8) + n % 2, Lou=10, Max=30)
                for n in range(1, 17)
            )
        )
    )
    form, rivals, _ = answers_of(club, "Kim")
    assert form == [
        "Is Kim getting better?",
        "Yes, the latest games are better.",
        "The average total was 15.5 in the latest 8 “Result only” games for 3 players, "
        "and 5.5 in the 8 before.",
    ]
    assert rivals[1:] == [
        "The closest rival is Lou.",
        "In 16 games together, Lou finished ahead in 8 and behind in 8.",
        "Max is the hardest to beat, and leads by 16 games to 0.",
    ]
    assert club.tap("This is me").texts("#about-form h2") == ["Am I getting better?"]
    assert "no clear change" in answers_of(club, "Lou")[0][1]
    assert "upper hand" in answers_of(club, "Max")[1][-1]
    club.tap("Hide this player")
    assert answers_of(club, "Kim")[1][1:] == rivals[1:3]


def test_races_are_compared_by_wins_since_their_totals_follow_the_target(club):
    for game, target in enumerate([6] * 6 + [12] * 6):
        club.start(["Kim", "Lou"][:: (-1) ** game], mode="race", target=target)
        club.play([[(4, 4), (3, 0)]] * (target // 6))
        assert "total" not in " ".join(club.texts("#finish .highlight"))
    assert answers_of(club, "Kim")[0][1:] == [
        "There is no clear change. Chance would explain the difference.",
        "The win rate was 50% in the latest 6 games for 2 players, and 50% in the 6 before.",
    ]


def test_too_many_trees_are_compared_with_the_others_and_costed(club):
    rounds = [[(4, 4), (3, 4)]] * 3
    imported(sheet(*(played(n, f"2020-01-0{n}", rounds, ["Kim", "Lou"]) for n in range(1, 7))))
    _, answer, evidence = answers_of(club, "Lou")[2]
    assert answer == "Too many trees, more often than the others."
    # Kim's rounds in harmony scored 25 points a game, and Lou's nothing.
    assert evidence == (
        "Too many trees: 100% of rounds, against 0% for the rest of the group "
        "at tables of the same size. That costs about 25.0 points a game."
    )


def test_the_rating_is_shown_beside_the_groups_average(club):
    ratings = club.open("/").follow("Leaderboard").texts("#leaders tbody td:last-child")
    average = club.follow("Ana").texts("#rating tbody td:last-child")
    assert average == [str(round(sum(map(int, ratings)) / 4))]
    assert len(club.page.css("#rating .chart polyline")) == 2
