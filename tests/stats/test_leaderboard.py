from datetime import date, timedelta
from random import Random

import pytest
from sqlalchemy import func, select

from companion.stats import counting, ratings
from companion.store.dates import today
from companion.store.db.models import Summary
from companion.store.db.session import db
from companion.store.groups import summaries
from tests.support.groups import group_page
from tests.support.phones import Phone
from tests.support.scripts import bearer, refusal, whole
from tests.support.sheets import counts, result, sheet
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES
from tests.web.games.eden.tables import record_result


def board(phone):
    return phone.open("/").follow("Leaderboard")


def names(phone):
    return phone.texts("#leaders tbody bdi")


def ask(phone, **query):
    return phone.client.get("/api/leaderboard", query_string=query, headers=bearer(phone.token))


def add_season(host, name="Spring", since="2020-03-01", until="2020-05-31"):
    board(host).follow("Name a season")
    return host.tap("Add the season", name=name, since=since, until=until)


@pytest.fixture
def spring(club):
    """Ana wins three of five games against Ben. Zed has played once, and won."""
    games = [result(n, f"2020-03-0{n}", Ana=5 + n % 2, Ben=6 - n % 2) for n in range(1, 6)]
    counts(sheet(*games, result(9, "2020-06-01", Zed=9, Ben=1)))
    return club


def test_every_figure_is_shown(club):
    rating = ask(club).json["players"][0]["rating"]
    assert board(club).texts("#leaders tbody tr")[0] == f"1 Ben 1 1 100% 18.0 67% {rating}"


def test_each_heading_sorts_and_few_games_never_top_a_rate(spring):
    assert names(board(spring).follow("Games"))[:2] == ["Ben", "Ana"]
    assert names(spring.follow("Win rate"))[:3] == ["Ana", "Ben", "Zed"]
    assert "few games" in spring.texts("#leaders tbody tr")[2]
    assert names(spring.follow("In harmony"))[-2:] == ["Chloé", "Zed"]
    assert names(spring.follow("Average"))[:3] == ["Ana", "Ben", "Zed"]
    shown = [int(row.split()[-1]) for row in spring.follow("Rating").texts("#leaders tbody tr")]
    assert (shown, spring.texts("[aria-sort]")) == (sorted(shown, reverse=True), ["Rating"])


def test_the_average_is_of_the_mode_most_played(club):
    for _ in range(2):
        club.start(NAMES[:3], mode="race").play(FIRST_TO_20)
    assert board(club).texts("#leaders tbody tr")[0].startswith("1 Ana 3 2 67% 20.0")
    assert "Averages count “First past the post” games only" in club.text


def test_a_rating_is_never_negative():
    skills = [ratings.NEWCOMER] * 5
    for _ in range(500):
        skills = [*[ratings.NEWCOMER] * 4, ratings.after_game(skills, range(5))[-1]]
    assert (ratings.rating(ratings.NEWCOMER), ratings.rating(skills[-1]) > 0) == (1000, True)


def test_it_opens_on_the_game_most_played_and_offers_only_those_played(club):
    club.start(NAMES, "eden")
    assert (len(names(board(club))), club.texts("#games")) == (4, [])
    for _ in range(2):
        record_result(club.start(NAMES[:2], "eden"), 4, 0)
    assert board(club).texts("#games [aria-current]") == ["Jeu de l’Éden"]
    assert club.texts("#games a") == ["Eternity", "Jeu de l’Éden"]
    assert ask(club).json["game"] == "eden"


def test_this_month_and_this_year_are_in_the_menu_and_keep_the_order(spring):
    for period in ("This month", "This year"):
        assert sorted(names(board(spring).follow("Rating").follow(period))) == NAMES
        assert spring.texts("#dates [aria-current], [aria-sort]") == [period, "Rating"]


@pytest.mark.postgres
def test_any_period_equals_counting_its_games_alone(app, club, monkeypatch):
    for module in (counting, summaries):
        monkeypatch.setattr(module, "STRIDE", 4)
    random, days = Random(1), [date(2020, 1, 1) + timedelta(number) for number in range(20)]
    games = [(random.choice(days), random.sample(NAMES, 2)) for _ in range(45)]
    for known in (25, 45):
        rows = (result(n, day, **{a: n + 1, b: 0}) for n, (day, (a, b)) in enumerate(games[:known]))
        counts(sheet(*rows))
        for _ in range(12):
            since, until = sorted(random.choices(days, k=2))
            within = [pair for day, pair in games[:known] if since <= day <= until]
            expected = {
                name: (sum(name in pair for pair in within), sum(name == won for won, _ in within))
                for pair in within
                for name in pair
            }
            found = ask(club, **{"from": since, "to": until}).json["players"]
            assert {each["name"]: (each["games"], each["wins"]) for each in found} == expected
    with app.app_context():
        assert db.session.scalar(select(func.count()).select_from(Summary)) <= 46 // 4 + 1


@pytest.mark.postgres
def test_a_day_is_the_one_on_the_tables_own_wall(club):
    """The later game is on the earlier day."""
    for zone, day, time, players in (
        ("Pacific/Kiritimati", "2020-01-02", "01:00", ["East", "Ana"]),
        ("Pacific/Honolulu", "2020-01-01", "23:00", ["West", "Ana"]),
    ):
        headers, body = bearer(club.token), {"players": players, "time_zone": zone}
        url = (
            "/api/tables/" + club.client.post("/api/tables", json=body, headers=headers).json["id"]
        )
        entry = {"request": "1", "seats": whole([(4, 4), (3, 0)])}
        club.client.put(f"{url}/rounds/1", json=entry, headers=headers)
        change = {"request": "2", "ended": True, "date": day, "time": time}
        assert club.client.patch(url, json=change, headers=headers).json["time"] == time
    for day, winner in (("2020-01-01", "West"), ("2020-01-02", "East")):
        found = ask(club, **{"from": day, "to": day}).json["players"]
        assert [(each["name"], each["win_rate"]) for each in found] == [(winner, 1), ("Ana", 0)]


def test_a_period_is_counted_from_the_nearest_summaries(club, monkeypatch):
    for module in (counting, summaries):
        monkeypatch.setattr(module, "STRIDE", 4)
    counts(sheet(*(result(day, f"2020-01-{day:02}", Ana=1, Ben=0) for day in range(1, 31))))
    board(club.start().play(CLASSIC))
    added, add = [], counting.Statistics.add
    monkeypatch.setattr(counting.Statistics, "add", lambda *it: added.append(add(*it)))
    assert ask(club, **{"from": "2020-01-10", "to": "2020-01-22"}).json["players"][0]["wins"] == 13
    assert len(added) == 9 % 4 + 22 % 4


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"from": "2020-02-01", "to": "2020-01-01"}, "ends_before_it_begins"),
        ({"to": "yesterday"}, "not_a_day"),
        ({"game": "chess"}, "no_such_game"),
    ],
)
def test_what_is_refused(club, query, code):
    assert refusal(ask(club, **query)) == (422, code)


@pytest.mark.postgres
def test_only_a_finished_season_has_a_champion(spring):
    assert add_season(spring).texts("#champion") == ["Ana Champion of Spring With 3 wins."]
    assert names(spring) == ["Ana", "Ben"]
    assert add_season(spring, "Now", until=str(today(None))).texts("#champion") == []
    assert names(board(spring).follow("Spring")) == ["Ana", "Ben"]


def test_a_champion_who_has_left_stays_champion(spring):
    add_season(spring).follow("Ana").tap("Hide this player")
    assert (board(spring).follow("Spring").texts("#champion h2"), names(spring)) == (
        ["Ana"],
        ["Ben"],
    )


def test_a_season_is_named_once_and_can_be_removed(spring):
    link = add_season(add_season(spring)).response.request.url
    assert "already a season called Spring" in add_season(spring, until="2020-04-01").notice
    assert "before the first" in add_season(spring, "Odd", until="2019-04-01").notice
    assert len(spring.texts("#seasons li")) == 1
    assert "was removed" in spring.tap("Remove").open(link).notice


@pytest.mark.postgres
def test_a_shared_link_shows_the_leaderboard_alone_until_it_is_withdrawn(app, spring):
    form = add_season(spring).form_of("Share a read-only link")
    [link] = spring.send(*form).texts("#board-link")
    assert spring.send(*form).texts("#board-link") == [link]
    reader = Phone(app).open(link)
    assert {a.attrs["href"].split("/")[1] for a in reader.page.css("main a[href]")} == {"board"}
    assert "Set-Cookie" not in reader.response.headers
    assert reader.follow("Spring").texts("#champion h2") == ["Ana"]
    [other] = spring.tap("Stop sharing").tap("Share").texts("#board-link")
    assert (reader.open(link).status, reader.open(other).status) == (404, 200)
    group_page(spring).tap("Renew every")
    assert reader.open(other).status == 404
