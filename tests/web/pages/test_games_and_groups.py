from datetime import UTC, datetime

import pytest

from companion.store.ledger.tables import starting
from tests.support.groups import found_group
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, DEAD_HEAT, NAMES

AWKWARD = ["Åsa", "李", 'A&B, "Jo"', "=1+1", "<b>Al"]


def games_listed(phone):
    return len(phone.open("/").texts(".games li"))


@pytest.mark.postgres
def test_starting_twice_from_one_page_makes_one_game_and_one_group(app):
    phone = Phone(app).open("/new")
    start = phone.form_of("Start", **{"names-0": "Ana", "names-3": "Ben"})
    assert phone.send(*start).table == phone.send(*start).table
    assert "Switch to" not in phone.open("/").follow("Group").text


@pytest.mark.parametrize(
    ("names", "fields", "message"),
    [
        (["Sam", "sam "], {}, "Two players are called Sam. Change one of the names"),
        (["Sam"], {}, "needs 2 to 5 players"),
        (["Sam", "Al"], {"mode": "race", "target": "lots"}, "target must be from 1 to 999"),
    ],
)
def test_a_bad_setup_says_why_and_keeps_the_names(app, names, fields, message):
    phone = Phone(app).start(names, **fields)
    assert message in phone.notice
    assert [field.attrs["value"] for field in phone.page.css(".seating input")][
        : len(names)
    ] == names
    assert games_listed(phone) == 0


def test_known_players_are_offered_and_recognised(host):
    host.start(["ana", "Eve"])
    assert host.texts("th.who") == ["Ana", "Eve"]
    assert host.open("/new").texts(".regulars button") == ["Ana", "Eve", "Ben", "Chloé", "Dev"]


@pytest.mark.postgres
def test_names_stay_the_same_text_on_every_page(app):
    phone = Phone(app).start(AWKWARD).play([[(2, 2), (2, 2), (2, 2), (1, 1), (1, 1)]] * 3)
    table, join = phone.table, phone.link("join")
    group = f"/groups/{phone.group_id}"
    looking_back = (group, f"{group}/history", f"{group}/leaderboard", f"{table}/details")
    for page in (
        *looking_back,
        phone.open(group).follow("Åsa").path,
        "/",
        "/new",
        join,
        table,
        f"{table}/log",
        f"{table}/invite",
        f"{table}/rounds/1",
    ):
        phone.open(page)
        assert all(name in phone.text for name in AWKWARD), page
        assert "<b>Al" not in phone.response.text


def test_the_date_is_the_tables_not_the_servers(app, monkeypatch):
    monkeypatch.setattr(starting, "now", lambda: datetime(2026, 3, 14, 23, 30, tzinfo=UTC))
    phone = Phone(app).start(time_zone="Europe/Paris")
    assert "March 15, 2026" in phone.reload().text
    assert "March 15, 2026" in phone.open("/").text


@pytest.mark.postgres
def test_a_rematch_is_one_game_however_often_it_is_tapped(host, ben):
    host.play(CLASSIC)
    first, tap = host.table, host.form_of("Rematch")
    ben.reload()
    assert host.send(*tap).table == host.send(*tap).table == ben.tap("Rematch").table != first
    assert ben.own == "Ben"
    assert ben.save({1: (3, 3)}).status == 200
    assert games_listed(host) == 2


def test_a_rematch_keeps_the_options_and_old_links_lead_to_it(app):
    host = Phone(app).start(NAMES[:2], mode="race", target="2").play(DEAD_HEAT[:1])
    join, watch = host.link("join"), host.link("watch")
    assert "First to 2" in host.tap("Rematch").text
    assert Phone(app).open(join).tap("Ben").table == host.table
    assert Phone(app).open(watch).follow("Go to the rematch").totals == [0, 0]


def test_an_abandoned_game_is_kept_closed_and_can_be_resumed(host, ben):
    host.play(CLASSIC[:1])
    ben.reload()
    host.abandon()
    assert ben.save({1: (3, 3)}).status == 422
    assert "was abandoned" in ben.notice
    assert "Latest games" in ben.open("/").text
    assert ben.texts(".scores") == ["Ana 6 Ben you 2 Chloé 0 Dev 2"]
    assert host.tap("Resume").play(CLASSIC[1:]).totals == [17, 18, 7, 10]


def test_home_resumes_open_games_and_history_pages_past_ones(host):
    for _ in range(21):
        host.abandon().tap("Rematch")
    assert games_listed(host) == 1 + 5
    assert len(host.follow("History").texts(".games li")) == 20
    assert len(host.follow("Older games").texts(".games li")) == 1
    assert "Save round 1" in host.open("/").follow("Resume").text


def test_only_the_host_names_the_group(host, ben):
    action, fields = host.open("/").follow("Group").form_of("Save", name="Thursdays")
    assert "Group: Thursdays" in host.send(action, fields).text
    assert (
        ben.send(action, fields | {"csrf_token": ben.form_of("Save")[1]["csrf_token"]}).status
        == 403
    )


def test_a_phone_switches_between_its_groups(host):
    host.open("/").follow("Group").follow("new group")
    host.tap("Start", **{"names-0": "Kim", "names-1": "Lou"})
    assert host.open("/").texts(".scores bdi") == ["Kim", "Lou"]
    assert host.follow("Group").tap("Switch to Ana").texts(".scores bdi") == NAMES


def test_a_groups_pages_stay_in_that_group_whichever_was_used_last(host, group_id):
    found_group(host, "Family")
    for page in ("", "/history", "/leaderboard", "/files"):
        back = host.open(f"/groups/{group_id}{page}").page.css_first(".bar a").attrs["href"]
        assert host.open(back).texts(".scores bdi") == NAMES
    for page in ("history", "leaderboard"):
        assert host.open(f"/groups/{group_id}/{page}").href("New game").endswith(f"={group_id}")


def test_home_at_another_groups_address_shows_ones_own(app, group_id):
    assert "Chloé" not in Phone(app).open(f"/?group={group_id}").text
