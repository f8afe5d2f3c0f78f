from datetime import date, timedelta
from random import Random

import pytest
from openskill.models import BradleyTerryFull
from sqlalchemy import select

from companion.stats import counting
from companion.stats.careers import Career
from companion.store.db.models import Summary
from companion.store.db.session import db, writing
from companion.store.groups import groups, summaries
from companion.store.ledger.history.results import Finished, Placing
from tests.support.phones import Phone
from tests.support.sheets import counts, played, plays, result, sheet
from tests.support.worked_games import CLASSIC, DEAD_HEAT, FIRST_TO_20, NAMES


def rows(phone):
    """Rank, name and then each figure."""
    texts = phone.open("/").follow("Leaderboard").wait().texts("#leaders tbody tr")
    return [text.replace("few games", "").split() for text in texts]


def leaders(phone):
    """Rank, name, games and wins."""
    return [" ".join(row[:4]) for row in rows(phone)]


def ratings(phone):
    return {row[1]: int(row[-1]) for row in rows(phone)}


def page_of(phone, name):
    return phone.open("/").follow("Leaderboard").follow(name)


def test_shared_wins_count_and_equals_share_a_rank(club):
    club.start(["Ana", "Dev"]).play(DEAD_HEAT)
    assert sorted(leaders(club)) == ["1 Ana 2 1", "1 Ben 1 1", "1 Dev 2 1", "4 Chloé 1 0"]


def test_open_abandoned_and_deleted_games_do_not_count(club):
    before = leaders(club), ratings(club)
    club.start().play(CLASSIC[:2])
    club.start().play(CLASSIC[:2]).abandon()
    club.start().play(CLASSIC).follow("Delete, move").tap("Delete this game")
    assert (leaders(club), ratings(club)) == before
    club.open("/").follow("History").follow("Deleted games").tap("Bring back")
    assert leaders(club)[0] == "1 Ben 2 2"


def test_a_correction_changes_the_winner_everywhere(club):
    table = club.table
    assert leaders(club)[0] == "1 Ben 1 1"
    club.open(table).correct(1, {1: (3, 4)})
    assert leaders(club)[0] == "1 Ana 1 1"
    assert max(ratings(club).items(), key=lambda item: item[1])[0] == "Ana"
    assert club.open("/").texts(".won") == ["Winner: Ana 17"]


def test_a_players_page_keeps_the_modes_apart(club):
    club.start(NAMES[:3], mode="race").play(FIRST_TO_20)
    counts(sheet(result(1, "2026-01-01", Ana=3.5, Ben=3.5, Eve="")))
    page_of(club, "Ana")
    assert club.texts("#scores tbody tr") == [
        "Classic117.017",
        "First past the post120.020",
        "Result only13.53.5",
    ]
    assert club.texts("#pledging .shares small") == [
        "5/7",
        "0/7",
        "2/7",
        "2/2",
        "1/2",
        "1/2",
        "1/1",
    ]
    assert club.texts("#rivals tbody tr")[0] == "Ben 111"
    assert page_of(club, "Chloé").texts("#pledging .shares small")[:3] == ["3/7", "1/7", "3/7"]


def test_the_records(club):
    club.tap("Rematch").play(CLASSIC)
    records = club.follow("Leaderboard").texts(".record")
    assert [record.rsplit(" ", 3)[0] for record in records] == [
        "Most wins in a row Any mode 2 Ben",
        "Highest score Classic 18 Ben",
        "Best round Classic 10 Ana",
        "Biggest winning margin Classic 1 Ben",
    ]


def test_a_guest_in_several_seats_has_played_once(club):
    counts(plays("a", scores=("9", "5", "1")).replace(b'"playerRefId": 2', b'"playerRefId": 1'))
    assert "1 Ben 2 1" in leaders(club)


def openskill_says(games):
    model, skills = BradleyTerryFull(), {}
    for _, totals in sorted(games, key=lambda game: game[0]):
        teams = [[skills.get(name, model.rating())] for name in totals]
        ranks = [sum(other > total for other in totals.values()) + 1 for total in totals.values()]
        skills |= {
            name: team[0] for name, team in zip(totals, model.rate(teams, ranks), strict=True)
        }
    return {name: round(1000 + 20 * skill.ordinal()) for name, skill in skills.items()}


@pytest.fixture
def short_strides(monkeypatch):
    monkeypatch.setattr(counting, "STRIDE", 4)
    monkeypatch.setattr(summaries, "STRIDE", 4)
    monkeypatch.setattr(counting, "_GAMES_AT_ONCE", 12)


@pytest.mark.postgres
def test_ratings_follow_back_dated_imports_and_corrected_dates(club, short_strides):
    random, days = Random(1), [date(2020, 1, 1) + timedelta(number) for number in range(40)]
    games = [
        (day, {name: random.randrange(4) for name in random.sample(NAMES, random.randint(2, 4))})
        for day in random.sample(days, len(days))
    ]
    own, table = dict(zip(NAMES, club.totals, strict=True)), club.table
    for known in (10, 11, 40):
        counts(sheet(*(result(day, day, **totals) for day, totals in games[:known])))
        assert ratings(club) == openskill_says([*games[:known], (date.max, own)])

    club.open(table).follow("Date, place").tap("Save", day="2019-01-01")
    assert "Games: 12 of 41" in club.follow("Leaderboard").text
    assert ratings(club) == openskill_says([*games, (date.min, own)])


@pytest.mark.postgres
def test_counting_starts_again_from_the_last_summary_before_a_change(app, club, short_strides):
    counts(sheet(*(played(day, f"2020-01-{day:02}") for day in range(1, 11))))
    club.open("/").follow("January 7").correct(1, {1: (3, 4)})
    with app.app_context():
        assert summaries.latest(groups.find("Club").id, "eternity").games == 4


def test_a_crowds_summaries_lie_further_apart(app, club, short_strides):
    games = (result(n, "2020-01-01", **{f"P{n}-{k}": k for k in range(5)}) for n in range(35))
    counts(sheet(*games))
    assert len(rows(club)) > 5
    with app.app_context():
        kept = db.session.scalars(select(Summary.games).order_by(Summary.games)).all()
    assert kept == [4, 8, 12, 16, 20, 28, 36]


@pytest.mark.postgres
def test_a_summary_of_results_that_changed_meanwhile_is_not_kept(app, club, monkeypatch):
    read, group_id = counting.results.after, club.group_id

    def read_and_change(*arguments):
        games = read(*arguments)
        with writing():
            summaries.invalidate(group_id)
        return games

    monkeypatch.setattr(counting.results, "after", read_and_change)
    with app.app_context():
        assert counting.update_statistics(group_id, "eternity").statistics.games == 1
        assert summaries.latest(group_id, "eternity") is None


def test_a_long_trail_of_ratings_is_thinned_evenly_and_ends_on_the_latest():
    career, finished = Career(), Finished("t", "u", None, date(2026, 1, 1), "classic", [])
    for game in range(1, 1002):
        career.skill = game, 0
        career.add_game(Placing("p", 0, 1, True, []), finished, 1000)
    assert [(games, rating) for games, _, rating, _ in career.ratings] == [
        (games, 1000 + 20 * games) for games in [*range(32, 1001, 32), 1001]
    ]


def test_empty_pages_say_what_to_do(app):
    host = Phone(app).start().open("/")
    assert "Finish a game, or import" in host.follow("History").text
    assert "Finish a game, or import" in host.follow("Leaderboard").text
    assert "Ana’s results will appear here" in host.open("/").follow("Group").follow("Ana").text


@pytest.mark.postgres
def test_one_blank_score_does_not_level_the_other_losers(club):
    counts(plays("a", scores=("20", "19", "2", "")))
    assert "Chloé 200" in page_of(club, "Ben").texts("#rivals tbody tr")
