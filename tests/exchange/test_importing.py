import io
import json

import pytest

from companion.exchange import formats, importing
from companion.exchange.contents import Remarks
from companion.games.refusal import Refusal
from companion.store.groups import groups, players
from companion.store.imports import staging
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.groups import page_of, player_id
from tests.support.phones import Phone
from tests.support.sheets import counts, exported, imported, played, plays, refused, result, sheet
from tests.support.worked_games import CLASSIC, NAMES

OTHER_ROUNDS = [[(4, 4), (3, 2), (3, 5), (0, 0)], *CLASSIC[1:]]  # The same points.


@pytest.mark.postgres
def test_the_report_gives_each_game(database):
    report = imported(sheet(played()))
    assert (bool(report.pop("import")), report.pop("reading")["rows"]) == (True, "rounds")
    assert report == {
        "added": 1,
        "known": 0,
        "skipped": 0,
        "games": [
            {
                "game": "eternity",
                "date": "2026-03-14",
                "players": NAMES,
                "totals": [17, 18, 7, 10],
                "winners": [1],
                "known": False,
            }
        ],
    }


@pytest.mark.postgres
def test_importing_twice_doubles_nothing_and_twins_stay_two(database):
    assert counts(sheet(played(1), played(2))) == (2, 0)
    assert counts(sheet(played("b"), played("a"))) == (0, 2)
    assert counts(sheet(played(1), played(2), played(3))) == (1, 2)


def test_another_game_with_the_same_label_day_and_points_is_added():
    assert counts(sheet(played())) == counts(sheet(played(rounds=OTHER_ROUNDS))) == (1, 0)


def test_plays_are_told_apart_by_their_uuids():
    assert counts(plays("a")) == counts(plays("b")) == (1, 0)
    assert counts(plays("b", "a", "a", scores=("1", "0"))) == (0, 3)


@pytest.mark.parametrize("format", ["archive", "csv", "bgstats"])
def test_an_export_is_known_again_after_a_rename(club, format):
    counts(plays("a", "b"))
    content = exported(format)
    club.open("/").follow("Leaderboard").follow("Ben").tap("Rename", name="Benoît")
    assert counts(content) == (0, 3)
    assert "Ben," not in run("groups").stdout


def test_a_game_that_was_sent_to_bg_stats_is_known_when_it_comes_back(app):
    counts(sheet(result(1, "2026-03-14", Ben=5, Ana=9)))
    assert counts(plays("made by that app")) == (0, 1)


def test_a_file_is_known_again_after_its_game_was_corrected_and_deleted(club):
    counts(content := sheet(played()))
    club.open("/").follow("March 14").correct(1, {1: (3, 3)})
    club.follow("Date, place").tap("Save", day="2020-01-01")
    assert counts(content) == (0, 1)
    club.follow("Delete, move").tap("Delete this game")
    assert counts(content) == (0, 1)


@pytest.mark.postgres
def test_merged_names_find_one_player_and_cannot_share_a_table(club):
    counts(sheet(result(1, "2026-01-01", Zoe=1, Ana=2), result(2, "2026-01-02", Zoé=1, Ana=2)))
    zoé = player_id(club, "Zoé")
    club.open(f"{page_of(club, 'Zoe').path}/merge?into={zoé}").tap("Merge for good")
    counts(sheet(result(1, "2026-01-03", Zoe=1, Ana=2)))
    assert club.reload().texts(".headline dd")[0] == "3"
    assert "Zoe and Zoé are one player" in refused(sheet(result(1, "2026-01-04", Zoe=1, Zoé=2)))


def test_a_dry_run_stores_nothing(app, club):
    before = every_row(app)
    assert counts(sheet(played()), "--dry-run") == counts(plays("a"), "--dry-run", group="New")
    assert every_row(app) == before


@pytest.mark.postgres
@pytest.mark.parametrize("group", ["Club", "New"])
def test_a_fault_in_the_last_row_stores_nothing(app, club, monkeypatch, group):
    monkeypatch.setattr(staging, "_ROWS_A_BATCH", 1)
    before, names = every_row(app), ["Kim", "Lou", "Max", "Ned"]
    content = sheet(played(1, names=names), played(2), played(3, rounds=[[(9, 0)] * 4]))
    assert "Row 26" in refused(content, group=group)
    assert every_row(app) == before


def test_ambiguous_dates_are_asked_about():
    content = sheet(played(day="01/02/2026"))
    assert "--dates day-first" in refused(content)
    assert imported(content, "--dates", "month-first")["games"][0]["date"] == "2026-01-02"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{"a": 1}', "not a Companion archive"),
        (b'{"plays": [', "not valid JSON"),
        (b"x" * 50_000_001, "50 MB"),
    ],
    ids=["unknown", "cut short", "too large"],
)
def test_files_that_are_not_histories_are_refused(content, said):
    assert said in refused(content)
    assert run("groups").stdout == ""


def test_without_a_group_a_sheet_goes_to_one_named_after_its_file(tmp_path):
    (file := tmp_path / "Thursdays.csv").write_bytes(sheet(played()))
    assert "--recover" in run("import", file).stderr
    assert "Already in the group: 1" in run("import", file).stdout
    assert run("groups").stdout.split("\t")[1:3] == ["Thursdays", "1 game"]


@pytest.mark.parametrize("scores", [(), ("3.5",)], ids=["nobody", "alone"])
def test_a_play_with_too_few_players_has_its_pages(club, scores):
    counts(plays("a", scores=scores))
    assert club.open("/").follow("March 14").status == club.follow("Leaderboard").status == 200
    assert counts(exported("bgstats")) == counts(exported("archive")) == (0, 2)


def test_an_export_replaces_its_file_only_when_whole(club, tmp_path):
    (file := tmp_path / "kept.csv").write_text("older")
    assert run("export", "--group", "Nobody", "-o", file).exit_code == 1
    assert file.read_text() == "older"
    assert run("export", "--group", "Club", "--format", "csv", "-o", file).exit_code == 0
    assert file.read_bytes() == exported("csv")


def test_the_demo_is_labelled_and_its_link_opens_it(app):
    phone = Phone(app).open(run("demo").stdout.strip()).tap("Become host")
    assert "Demo (simulated games)" in phone.text
    assert "was simulated" in phone.follow("was simulated").texts("#about")[0]
    assert phone.texts(".timeline")
    assert len(phone.follow("Leaderboard").texts("#leaders tbody tr")) == 6


@pytest.mark.postgres
def test_an_earlier_export_of_a_game_is_known_after_it_changed(club):
    table = club.tap("Rematch").play(CLASSIC[:2]).table
    content = exported("csv")
    club.play(CLASSIC[2:]).follow("Date, place").tap("Save", day="2020-01-01")
    answer = run("import", "-", "--group", "Club", input=content)
    assert "Added: 0.\nAlready in the group: 2." in answer.stdout
    assert "1 game is already here, with another date or result" in answer.stderr
    assert club.open(table).totals == [17, 18, 7, 10]


def test_the_same_result_at_another_hour_is_another_game():
    content = "date,time,player,points\n2026-03-14,{0},Ana,9\n2026-03-14,{0},Ben,5"
    assert counts(content.format("14:00")) == counts(content.format("21:00")) == (1, 0)
    assert counts(content.format("")) == (0, 1)


def test_rounds_under_an_unknown_heading_are_not_taken_for_players():
    rows = [f"2026-03-14,{leg},{name},{leg}" for leg in (1, 2) for name in ("Ana", "Ben")]
    said = refused("\n".join(["date,leg,player,points,match", *(f"{row},1" for row in rows)]))
    assert "Row 4: Ana is also in row 2 of this game" in said
    unlabelled = run("import", "-", "--dry-run", input="\n".join(["date,leg,player,points", *rows]))
    assert "“leg” is left out. If it holds round numbers" in unlabelled.stderr


def test_a_total_row_is_no_player():
    [game] = imported(sheet(result(1, "2026-03-14", Ana=5, Ben=4, Total=9)))["games"]
    assert game["players"] == ["Ana", "Ben"]


def test_a_bare_result_keeps_its_target(club):
    counts("date,player,points,target\n2026-03-14,Ana,50,50\n2026-03-14,Ben,9,50")
    modes = club.follow("Leaderboard").follow("Ana").texts("#scores tbody th")
    assert modes == ["Classic", "First past the post"]


def test_namesakes_in_bg_stats_stay_two_people():
    [game] = imported(plays("a").replace(b'"Ben"', b'"ana"'))["games"]
    assert game["players"] == ["Ana", "ana (2)"]


@pytest.mark.postgres
def test_a_merge_during_an_import_stops_it_with_the_reason(app, club):
    club.start(["Kim", "Lou"])
    contents = formats.read(io.BytesIO(sheet(result(1, "2026-03-14", Kim=1, Ben=2))), Remarks())
    with app.app_context():
        group = groups.find("Club")
        ana, *_, kim, _ = group.players
        with pytest.raises(Refusal, match="import_overtaken"):
            importing.import_into_group(
                contents, group, lambda _: players.merge(group.id, kim.id, ana.id)
            )


def test_a_group_name_that_is_not_unicode_is_refused():
    assert "no such group" in run("export", "--group", "Soir\udce9es").stderr


def test_a_fingerprint_is_what_earlier_releases_stored():
    counts(sheet(played()))
    assert (
        json.loads(exported())["tables"][0]["imported_as"]
        == "7f8c10c6a5225b2bb286:69680aa835cc785107ab::"
    )
