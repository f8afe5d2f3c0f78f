import json
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest

from companion.store.ledger.tables import starting
from tests.support.databases import every_row
from tests.support.phones import Phone
from tests.support.scripts import bearer, whole
from tests.support.sheets import counts, played, plays, sheet
from tests.support.worked_games import CLASSIC, DEAD_HEAT, FIRST_TO_20, NAMES


def listed(phone, query=""):
    return phone.open(f"/groups/{phone.group_id}/history?{query}").texts(".games .won")


@pytest.mark.postgres
def test_history_filters_by_player_game_and_mode(club):
    club.start(NAMES[:3], mode="race").play(FIRST_TO_20)
    dev = club.open("/").follow("Group").follow("Dev").path.rpartition("/")[2]
    assert listed(club) == listed(club, "game=eternity") == ["Winner: Ana 20", "Winner: Ben 18"]
    assert listed(club, f"player={dev}") == listed(club, "mode=classic") == ["Winner: Ben 18"]
    assert listed(club, f"player={dev}&mode=race") == listed(club, "game=chess") == []
    assert "remove a filter" in club.text


@pytest.mark.postgres
def test_dates_filter_in_the_tables_own_time_zone(app, monkeypatch):
    monkeypatch.setattr(starting, "now", lambda: datetime(2026, 3, 14, 23, 30, tzinfo=UTC))
    host = Phone(app).start(time_zone="Europe/Paris").play(CLASSIC)
    assert listed(host, "since=2026-03-15&until=2026-03-15") == ["Winner: Ben 18"]
    assert listed(host, "until=2026-03-14") == listed(host, "since=2026-03-16") == []
    assert listed(host, "since=yesterday") == []
    assert "written like 2026-03-14" in host.notice


def test_the_next_page_keeps_the_filter(club):
    counts(sheet(*(played(match) for match in range(21))))
    assert len(listed(club, "until=2026-03-14")) == 20
    assert len(club.follow("Older games").texts(".games li")) == 1


def test_a_game_carries_a_date_a_place_and_a_note(club):
    club.follow("Date, place").tap("Save", day="2025-07-01", place=" <i>Café ", note="=1\r\n<b>2")
    assert club.texts("#about > *") == ["<i>Café", "=1 <b>2"]
    assert "July 1, 2025" in club.texts(".bar")[0]
    assert "Place: <i>Café" in club.texts(".log")[0]
    version = club.version
    assert club.follow("Date, place").tap("Save").version == version
    assert club.follow("Date, place").tap("Save", place="", note="").texts("#about") == []


@pytest.mark.parametrize("field", [{"day": "0001-01-01"}, {"place": "x" * 101}])
def test_a_refused_detail_loses_nothing_typed(club, field):
    club.follow("Date, place").tap("Save", note="Kept", **field)
    assert (club.status, club.texts("textarea")) == (422, ["Kept"])


def test_two_people_add_their_own_details_and_hear_of_a_clash(app, club):
    ben = Phone(app).join(club, "Ben").follow("Date, place")
    first, second = ben.form_of("Save", note="Late"), ben.form_of("Save", place="Attic")
    club.follow("Date, place").tap("Save", place="Café")
    assert ben.send(*first).texts("#about > *") == ["Café", "Late"]
    assert "changed that to “Café”" in ben.send(*second).notice
    assert ben.tap("Save").texts("#about > *") == ["Attic", "Late"]


@pytest.mark.postgres
def test_a_deleted_game_is_closed_to_everybody_until_it_is_brought_back(app, club):
    table, links = club.table, [club.link("join"), club.link("watch")]
    correction = club.follow("Correct round 1").form_of("Save")
    club.follow("Delete, move").tap("Delete this game")
    for url in (table, *links):
        assert "was deleted" in club.open(url).text
    assert club.send(*correction).status == 404
    assert club.client.get(f"/api{table}", headers=bearer(club.token)).status_code == 404
    assert listed(club) == []
    assert club.follow("Deleted games").tap("Bring back").totals == [17, 18, 7, 10]
    assert Phone(app).open(links[1]).status == 200


@pytest.mark.postgres
def test_deleting_a_rematch_closes_the_gap(app, club):
    first, join = club.table, club.link("join")
    second = club.tap("Rematch").abandon().table
    third = club.tap("Rematch").table
    club.open(second).follow("Delete, move").tap("Delete this game")
    assert Phone(app).open(join).tap("Ben").table == third
    club.open(third).follow("Delete, move").tap("Delete this game")
    assert club.open(first).tap("Rematch").table not in (first, second, third)


@pytest.mark.postgres
def test_a_group_is_deleted_for_good_and_others_are_untouched(app):
    Phone(app).start().play(CLASSIC).follow("Leaderboard")
    before = every_row(app)
    host = Phone(app).start().play(CLASSIC).tap("Rematch")
    Phone(app).join(host, "Ben").play(CLASSIC).follow("Leaderboard")
    host.open("/").follow("Group").follow("Delete this group")
    assert "Nothing was deleted" in host.tap("Delete for good").notice
    assert "Group:" not in host.tap("Delete for good", confirmed="y").text
    assert every_row(app) == before


def test_the_chart_has_its_numbers_as_a_table(club):
    assert len(club.page.css("#running-totals svg[role=img][aria-label] polyline")) == 4
    assert club.texts("#running-totals tbody td") == list(
        map(str, [6, 2, 0, 2, 7, 9, 5, 2, 17, 18, 7, 10])
    )


def test_the_timeline_shows_each_tricks_trump_and_pledges(app):
    host = Phone(app).start(NAMES[:2]).tap("Sea", ".suits").tap("Sky", ".suits")
    host.tap("Ana", "#lead-1").tap("Sky 2 trees", seat="1").tap("Ana", ".winners")
    host.tap("Ben", ".winners").tap("Stop following").tap("Sea", ".suits").play(DEAD_HEAT)
    assert host.texts(".timeline li") == [
        "Trump Sea Ana won trick 1 Ben pledged Sky for 2 trees",
        "Trump Sky Ben won trick 2",
        "Trump Sea One Sea card was added to the trump board",
    ]


def test_a_finished_game_links_to_bg_stats_with_ids_that_survive_a_rename(club):
    def sent():
        link = club.open(table).href("Send to BG Stats")
        return json.loads(unquote(link.partition("data=")[2]))["players"][1]

    table = club.table
    before = sent()
    club.follow("Leaderboard").follow("Ben").tap("Rename", name="Benoît")
    assert (before["score"], before["winner"]) == (18, True)
    assert sent() == before | {"name": "Benoît"}


def test_a_bare_result_can_be_corrected_and_takes_no_rounds(club):
    counts(plays("a"))
    club.open("/").follow("March 14").follow("Correct the result")
    assert "must be a number" in club.tap("Save", **{"seats-1-total": "nan"}).notice
    club.tap("Save", **{"seats-1-total": "9,5", "seats-1-won": "y", "seats-0-won": ""})
    assert (club.texts("#finish h2"), club.texts("td.total")) == (["Ben wins"], ["9", "9.5"])
    assert club.tap("Undo").texts("#finish h2") == ["Ana wins"]
    body = {"request": "r", "seats": whole(DEAD_HEAT[0])}
    answer = club.client.put(f"/api{club.table}/rounds/1", json=body, headers=bearer(club.token))
    assert answer.json["error"]["code"] == "other_game"
    assert club.open(f"{club.table}/rounds/1/replay").status == 422


def test_an_imported_game_gets_links_when_the_host_asks(app, club):
    counts(sheet(played()))
    club.open("/").follow("March 14").follow("Invite")
    assert "no links yet" in club.text
    assert Phone(app).open(club.tap("Renew").link("watch")).totals == [17, 18, 7, 10]
