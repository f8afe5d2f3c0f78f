"""Adjustments, fixed tables, the clock and the standings, and what files say of them."""

import csv
import io
import json

import pytest
from python_calamine import CalamineWorkbook

from tests.support.commands import run
from tests.support.evenings import CLUB, ROUNDS, Evening
from tests.support.groups import player_id
from tests.support.phones import Phone
from tests.support.scripts import whole
from tests.support.sheets import counts, exported, imported


@pytest.fixture
def evening(club):
    return Evening(club, sittings=3).play_sitting()


def adjust(evening, player="Ana", score=-0.5, reason="Late", **more):
    body = {"player": player, "score": score, "reason": reason, **more}
    return evening.call("POST", f"/api{evening.page}/adjustments", body)


def patch(evening, **body):
    return evening.call("PATCH", f"/api{evening.page}", body)


@pytest.mark.postgres
def test_an_adjustment_counts_once_changes_no_game_and_can_be_withdrawn(app, club, evening):
    scores, games = evening.scores, exported("csv")
    assert [adjust(evening, request="one").status_code for _ in range(2)] == [201, 200]
    assert evening.scores == pytest.approx(scores | {"Ana": scores["Ana"] - 0.5})
    assert exported("csv") == games
    for page in (club.open(evening.page), Phone(app).open(evening.links["watch_url"])):
        assert page.texts("#standings .adjusted") == ["\u22126 Late"]
    [given] = evening.state["adjustments"]
    for _ in range(2):
        answer = evening.call("DELETE", f"/api{evening.page}/adjustments/{given['id']}")
        assert (answer.json["adjustments"], evening.scores) == ([], scores)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"player": "Zed"}, "not_at_the_evening"),
        ({"score": 0}, "adjustment_range"),
        ({"score": 1e-9}, "adjustment_range"),
        ({"score": 21}, "adjustment_range"),
        ({"reason": " "}, "reason_length"),
        ({"reason": "x" * 101}, "reason_length"),
    ],
)
def test_a_bad_adjustment_is_refused_with_its_cause(host, fields, code):
    assert adjust(evening := Evening(host), **fields).json["error"]["code"] == code
    assert evening.state["adjustments"] == []


def test_abandoning_a_table_says_what_it_means_and_leads_to_an_adjustment(club, evening):
    evening.draw()
    table, scores = evening.tables[0], evening.scores
    club.open(f"/tables/{table['id']}").follow("Abandon")
    assert "get nothing for this sitting" in club.text
    club.tap("adjust their scores")
    ticked = [box.attrs["value"] for box in club.page.css("[name=player][checked]")]
    refused = club.tap("Adjust the score", player=ticked, amount="six", reason="Wi-Fi")
    assert ("six" in refused.notice, refused.form_of("Adjust the")[1]["reason"]) == (True, "Wi-Fi")
    club.tap("Adjust the score", player=ticked, amount="4,0")
    expected = scores | {name: scores[name] + 1 / 3 for name in table["players"]}
    assert evening.scores == pytest.approx(expected)
    first = evening.state["adjustments"][0]["id"]
    for chosen in ({"adjustment": first}, {}):
        assert len(club.tap("Withdraw", **chosen).texts("#adjustments label")) == 3
    assert "Adjust the scores of table 1" in club.open(evening.page).text


def test_scores_are_whole_numbers_and_a_tie_shows_the_points_that_break_it(club, evening):
    first, second, *_ = evening.seating[0]
    adjust(evening, second, 1 / 3, "Helped")
    rows = club.open(evening.page).page.css("#standings tbody tr")
    assert [row.css("td")[-1].text() for row in rows] == ["12", "12", "12", "8", "4", "4", "0", "0"]
    assert [bool(row.css(".tie-break")) for row in rows] == [True] * 3 + [False] + [True] * 4
    assert club.texts("#standings .tie-break")[:3] == [
        f"tie-break: {points} points" for points in (25, 25, 22)
    ]
    assert evening.scores[first] == evening.scores[second] == 1


@pytest.mark.postgres
@pytest.mark.parametrize("draw", ["mix", "standings"])
def test_one_request_sets_who_is_present_the_sittings_and_fixed_tables(host, draw):
    evening, present = Evening(host, draw=draw), [*CLUB[1:12], "Zed"]
    state = patch(evening, present=present, sittings=3, fixed={"zed": 2, "Ben": 3}).json
    assert (sorted(state["present"]), state["planned_sittings"]) == (sorted(present), 3)
    assert state["fixed"] == {"Ben": 3, "Zed": 2}
    for _ in range(3):
        _, second, third = evening.play_sitting().seating
        assert ("Zed" in second, "Ben" in third) == (True, True)
    assert patch(evening, fixed={"Zed": 1}).json["fixed"] == {"Zed": 1}


@pytest.mark.parametrize(
    ("fixed", "code"),
    [
        ({"Ana": 3}, "no_such_table_number"),
        ({"Ana": 0}, "no_such_table_number"),
        ({"Nobody": 1}, "not_at_the_evening"),
        (dict.fromkeys(CLUB[:5], 1), "table_overbooked"),
    ],
)
def test_a_refused_change_changes_nothing(host, fixed, code):
    before = (evening := Evening(host)).state
    answer = patch(evening, present=CLUB[:9], sittings=5, fixed=fixed)
    assert (answer.json["error"]["code"], evening.state) == (code, before)


def test_the_host_fixes_a_table_and_frees_it_on_the_players_page(host):
    evening = Evening(host)
    page = f"{evening.page}/players/{player_id(host, 'Ana')}"
    assert "Stays at table 2" in host.open(page).tap("Save", table="2").text
    assert "from 1 to 2" in host.open(page).tap("Save", table="two").notice
    assert evening.state["fixed"] == {"Ana": 2}
    host.open(page).tap("Save", table="")
    assert evening.state["fixed"] == {}


def test_the_clock_starts_at_each_draw_and_is_gone_between_sittings(app, host):
    evening = Evening(host)
    assert "from 1 to 600" in host.open(evening.page).tap("Save", "#timing", minutes="0").notice
    assert host.tap("Save", "#timing", minutes="45").texts("#clock") == []
    evening.draw()
    for phone in (host.open(evening.page), Phone(app).open(evening.links["watch_url"])):
        clock = phone.page.css_first("#clock").attrs
        assert round((int(clock["data-ends"]) - int(clock["data-now"])) / 60_000) == 45
    for table in evening.tables:
        evening.play(table)
    assert host.reload().texts("#clock") == []


@pytest.mark.postgres
def test_the_archive_keeps_adjustments_and_fixed_tables(club, evening):
    adjust(evening)
    patch(evening, fixed={"Ben": 2})
    archive = exported()
    imported(archive, group="Copy")
    [ours], [copy] = (json.loads(each)["evenings"] for each in (archive, exported(group="Copy")))
    assert (ours["adjustments"][0]["reason"], list(ours["fixed"].values())) == ("Late", [2])
    assert copy == ours


@pytest.mark.postgres
def test_merging_two_players_keeps_the_adjustments_of_both(club, evening):
    club.open(f"{evening.page}/players").tap("Add", name="Anna")
    adjust(evening, "Anna", 1, "Sat out")
    adjust(evening, "Ana")
    ana, anna = player_id(club, "Ana"), player_id(club, "Anna")
    club.open(f"/groups/{club.group_id}/players/{anna}/merge?into={ana}").tap("Merge for good")
    given = [(each["player"], each["reason"]) for each in evening.state["adjustments"]]
    assert given == [("Ana", "Late"), ("Ana", "Sat out")]


def test_spreadsheets_say_each_games_evening_sitting_and_table_and_still_import(club):
    Evening(club, name="=Quiz").play_sitting()
    rows = csv.reader(io.StringIO(exported("csv").decode("utf-8-sig")))
    head = ("evening", "sitting", "table")
    assert {tuple(row[-3:]) for row in rows} == {
        head,
        ("", "", ""),
        ("'=Quiz", "1", "1"),
        ("'=Quiz", "1", "2"),
    }
    book = CalamineWorkbook.from_filelike(io.BytesIO(exported("xlsx")))
    sheet = book.get_sheet_by_index(0, load_merged_cells=False)
    assert ["=Quiz", 1, 2] in [row[-3:] for row in sheet.to_python()]
    for format in ("csv", "xlsx"):
        assert counts(exported(format)) == (0, 3)
        answer = run("import", "-", "--group", format, input=exported(format))
        assert "Added: 3." in answer.stdout
        assert "is left out" not in answer.stderr, "The three columns need no warning."


def test_an_evening_with_no_finished_game_has_no_winner_to_share(host):
    (evening := Evening(host, sittings=1)).draw()
    for table in evening.tables:
        host.open(f"/tables/{table['id']}").abandon()
    assert host.open(evening.page).texts("#finish, #no-result") == [
        "No game of this evening was finished, so it has no result."
    ]
    assert host.open(f"{evening.page}/picture").status == 422


def test_twenty_sittings_are_the_most_and_earlier_ones_are_only_linked(host):
    evening = Evening(host, CLUB[:6], sittings=20)
    for _ in range(20):
        evening.draw()
        for table in evening.tables:
            evening.call("PUT", f"/api/tables/{table['id']}/rounds/1", {"seats": whole(ROUNDS[3])})
            evening.call("PATCH", f"/api/tables/{table['id']}", {"ended": True})
    message = patch(evening, sittings=21).json["error"]["message"]
    assert message == "All 20 sittings have been drawn, and an evening cannot have more."
    host.open(evening.page)
    assert (len(host.texts("#sittings a")), host.texts(".drawn")) == (20, [])
    assert "Add a sitting" not in host.text
