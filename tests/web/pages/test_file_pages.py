import errno
from io import BytesIO
from pathlib import Path

import pytest

from companion.store.db import disk_space
from companion.web.pages.files import jobs, views
from tests.support.databases import every_row
from tests.support.phones import Phone
from tests.support.sheets import exported, played, sheet


@pytest.fixture
def files(club):
    return club.open("/").follow("Files")


@pytest.mark.postgres
def test_nothing_is_stored_before_the_preview_is_accepted(app, files):
    before = every_row(app)
    files.upload(sheet(played(names=["Ana", "Ben", "<b>Kim", "Lou"])))
    assert "New players: <b>Kim and Lou" in files.text
    assert every_row(app) == before
    accept = files.form_of("Add 1 game")
    assert "1 game was added" in files.send(*accept).send(*accept).wait().text
    assert len(files.tap("See the games").texts(".games li")) == 2
    assert list(Path(app.instance_path).glob("jobs/*/file")) == []


def test_ambiguous_dates_are_chosen_with_a_tap(files):
    assert "01/02/2026" in files.upload(sheet(played(day="01/02/2026"))).text
    files.tap("Day first").wait().tap("Add 1 game").wait()
    assert "February 1, 2026" in files.tap("See the games").text


def test_a_bad_file_names_its_row_and_cannot_be_accepted(app, files):
    before, token = every_row(app), files.form_of("See a preview")[1]["csrf_token"]
    assert "Row 2" in files.upload(sheet(played(day="someday"))).notice
    assert "Row 2" in files.send(files.path, {"csrf_token": token}).wait().notice
    assert every_row(app) == before


def test_a_new_phone_founds_a_group_from_an_archive(app, club):
    phone = Phone(app).open("/").follow("old scores").upload(exported(), "club.json")
    assert "Group: Club" in phone.tap("Add 1 game").wait().tap("See the games").text
    assert phone.group_id != club.group_id
    assert "Delete this group" in phone.follow("Group").text


def test_downloads_are_the_commands_files_under_a_safe_name(files):
    files.open("/").follow("Group").tap("Save", name='李"; a=b/..').follow("Files")
    for label, format in (("Archive", "archive"), ("Spreadsheet", "csv"), ("BG Stats", "bgstats")):
        response = files.download(label)
        assert response.data == exported(format, files.group_id)
        assert "filename*=UTF-8''%E6%9D%8E---a-b-20" in response.headers["Content-Disposition"]


def test_a_player_exports_scores_but_not_the_archive(app, club):
    ben = Phone(app).join(club, "Ben").open("/").follow("Files")
    assert ben.download("Spreadsheet").data == exported("csv")
    assert "Archive" not in ben.texts(".format")[0]
    assert ben.open(f"/groups/{ben.group_id}/history?deleted=1").status == 403


def test_a_large_export_is_written_by_another_process(files, monkeypatch):
    monkeypatch.setattr(views, "_MOST_GAMES_WITHOUT_JOB", 0)
    assert files.follow("Archive").wait().download("Download").data == exported()


def dies_at_once(*_, **__):
    """Stands in for a worker process that ends without having written a status."""


def test_work_that_dies_says_so(files, monkeypatch):
    monkeypatch.setattr(jobs.subprocess, "run", dies_at_once)
    assert "interrupted" in files.upload(sheet(played())).notice


def test_work_that_a_killed_server_left_says_so_and_is_in_nobodys_way(files, monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_RUNNING", 1)
    page = files.upload(sheet(played())).path
    [job] = map(jobs.Job, Path(files.client.application.instance_path).glob("jobs/*"))
    with job.liveness_lock("worker"), job.liveness_lock("server"):
        job.update(task="import", running=True)
        assert "Storing the games" in files.open(page).text
    assert "interrupted" in files.open(page).notice
    monkeypatch.setattr(jobs.subprocess, "run", dies_at_once)
    assert "busy" not in files.follow("Start again").upload(sheet(played())).notice


def test_an_upload_to_a_full_disk_says_so_and_leaves_nothing(app, files, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(jobs.shutil, "copyfileobj", no_space)
    form = files.path
    assert "disk is full" in files.upload(sheet(played())).text
    assert (files.status, list(Path(app.instance_path).glob("jobs/*"))) == (507, [])
    monkeypatch.setattr(disk_space, "RESERVE", 10**18)
    assert "nearly full" in files.open(form).upload(sheet(played())).notice


def test_a_busy_server_asks_to_try_again(files, monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_RUNNING", 0)
    assert "busy with other files" in files.upload(sheet(played())).notice


def test_on_a_new_phone_every_way_back_imports_into_the_group_just_made(app):
    phone, file = Phone(app).open("/").follow("old scores"), sheet(played())
    action, first_page = phone.form_of("See a preview")
    unanswered = phone.upload(file).path
    phone.open("/import").upload(file).tap("Add 1 game").wait()
    back_arrow = phone.page.css_first(".bar a").attrs["href"]
    assert "nothing to add" in phone.open(back_arrow).upload(file).text
    phone.send(action, first_page | {"file": (BytesIO(file), "scores.csv")})
    assert "nothing to add" in phone.wait().text
    assert "0 games were added" in phone.open(unanswered).tap("Add 1 game").wait().text
    assert len(every_row(app)["groups"]) == len(every_row(app)["tables"]) == 1


def test_import_offers_the_phones_group_first_and_a_new_one_on_request(club):
    assert club.open("/import").form_of("See a preview")[1]["group"] == club.group_id
    club.follow("A new group").upload(sheet(played())).tap("Add 1 game").wait()
    assert "Switch to Club" in club.tap("See the games").follow("Group").text
