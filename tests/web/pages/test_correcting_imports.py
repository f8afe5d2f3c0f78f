"""Correcting a sheet's reading in its preview, and taking an import back."""

import json

import pytest

from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.groups import leaders
from tests.support.phones import Phone
from tests.support.sheets import counts, exported, imported, result, sheet

GERMAN = (
    "Datum;Wer;Punkte\n2026-05-02;Chloe;19\n2026-05-02;Max;8\n2026-05-09;Chloe;7\n2026-05-09;Max;20"
)
GAMES = sheet(result(1, "2026-05-02", Ana=9, Kim=4), result(2, "2026-05-09", Kim=3, Lou=8))


@pytest.fixture
def files(club):
    return club.open("/").follow("Files")


def test_an_unknown_sheet_is_made_out_by_taps_and_a_look_alike_is_one_player(files):
    files.upload(GERMAN.encode())
    assert files.texts("#reading thead th")[1:] == ["Datum", "Wer", "Punkte"]
    roles = {"column-0": "date", "column-1": "points", "column-2": "player"}
    assert "column “Wer”" in files.tap("Read it again", "#reading", **roles).wait().notice
    roles |= {"column-1": "player", "column-2": "points"}
    files.tap("Read it again", "#reading", **roles).wait()
    assert files.texts("#players tbody tr") == ["Chloe2119", "Max2120"]
    assert "Add 2 games" in files.tap("Read it again", "#reading", **roles).wait().text

    files.tap("Chloé", "#new-players").wait()
    assert "New players: Max" in files.text
    files.tap("Add 2 games").wait()
    assert sorted(leaders(files)) == ["Ana", "Ben", "Chloé", "Dev", "Max"]
    assert counts(sheet(result(1, "2026-05-02", Chloe=19, Max=8))) == (0, 1)
    files.open("/").follow("Files").follow("Undo").tap("Undo the import")
    assert (
        "Chloe"
        in files.upload(sheet(result(1, "2026-05-02", Chloe=1, Max=2))).texts("#new-players p")[0]
    )


def test_nothing_is_stored_until_a_doubt_is_answered(app, files):
    files.upload(b"Date,Kim,Max\n2026-05-02,3,5\n,6,0\n,10,3")
    before, (page, fields) = every_row(app), files.form_of("Each row is one round")
    assert "Please check" in files.send(page, {"csrf_token": fields["csrf_token"]}).wait().text
    assert files.send(page, fields | {"rows": "years"}).status == 400
    assert every_row(app) == before
    files.send(page, fields).wait().tap("Add 1 game").wait()
    assert "Kim 19" in files.open("/").text


@pytest.mark.postgres
def test_undoing_leaves_the_group_as_it_was_and_the_file_can_come_again(app, files):
    before = exported()
    files.upload(GAMES, "old.csv").tap("Add 2 games").wait()
    files.open("/").follow("Lou").follow("Date, place").tap("Save", ".thumb", note="Windy")
    files.open("/").follow("Files").follow("Undo")
    assert "1 of its games was changed" in files.text
    assert ["Lou" in game for game in files.texts(".games .scores")] == [True]
    form = files.form_of("Undo the import")
    assert {files.send(*form).status for _ in range(2)} == {200}
    assert (exported(), files.texts("#imports")) == (before, [])
    assert "Kim" not in leaders(files)
    assert counts(GAMES) == (2, 0)


@pytest.mark.postgres
def test_a_player_and_a_group_go_with_the_last_import_that_needs_them(app):
    first = imported(GAMES)["import"]
    second = imported(sheet(result(1, "2026-06-06", Kim=1, Max=2)))["import"]
    assert imported(GAMES)["import"] is None
    assert run("import", "--undo", first).stdout == "Removed: 2.\n"
    assert run("groups").stdout.endswith("1 game\tKim, Max\n")
    assert "no such import" in run("import", "--undo", first).stderr
    run("import", "--undo", second)
    assert not any(every_row(app).values())


@pytest.mark.postgres
def test_a_group_that_has_played_since_outlasts_its_import(app):
    host = Phone(app).open("/import").upload(GAMES).tap("Add 2 games").wait()
    undo = host.href("Undo the import")
    assert "group will be removed too" in host.open(undo).text
    host.start(["Kim", "Zoé"]).open(undo).tap("Undo the import")
    assert run("groups").stdout.endswith("1 game\tKim, Zoé\n")


def test_an_archive_whose_only_news_is_seasons_is_added_and_exports_again(files):
    archive = json.loads(exported())
    days = {"since": "2026-01-01", "until": "2026-01-31"}
    archive["seasons"] = [{"name": f"S{number}", **days} for number in range(201)]
    files.upload(json.dumps(archive).encode(), "a.json").tap("Add what is new").wait()
    assert len(json.loads(again := exported())["seasons"]) == 201
    assert counts(again, group="Other") == (1, 0)
