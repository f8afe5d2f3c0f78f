"""Questions about a file, games added by hand, and games that do not count."""

import json

import pytest

from tests.support.sheets import counts, exported, imported, plays, result, sheet


def ranked(phone):
    return "Ana" in phone.open("/").follow("Leaderboard").texts("#leaders bdi")


def test_the_preview_asks_for_a_date_and_reads_the_names_again(club):
    club.open("/").follow("Files").upload("Иван,Max\n9,4\n".encode("cp1251"))
    club.tap("Use this date", date="2026-03-14").wait()
    assert "Иван" not in club.texts("#encoding p")[0]
    assert "Иван" in club.tap("Read it again", encoding="cp1251").wait().texts("#encoding p")[0]
    assert "Иван" in club.tap("Add 1 game").wait().open("/").text


def test_a_preview_marks_unfinished_deleted_and_future_games(club):
    club.follow("Delete, move").tap("Delete this game").start().abandon().start()
    statuses = [game.get("status") for game in imported(exported(), "--dry-run")["games"]]
    assert statuses == ["deleted", "abandoned", "open"]
    assert "Deleted · Already here" in club.open("/").follow("Files").upload(exported()).text
    future = sheet(result(1, "2199-01-01", Kim=1, Max=2))
    assert "dated in the future (1 in all)" in club.open("/").follow("Files").upload(future).text


def test_our_own_sheet_adds_nothing_after_new_dates_and_a_correction(club):
    pad, files = club.table, [exported("csv")]
    for day in ("2026-03-14", "2026-03-21"):
        club.open(pad).follow("Date, place").tap("Save", day=day)
        files += [exported("csv"), exported("xlsx")]
    club.correct(1, {0: (4, 3)})
    assert {counts(file) for file in files} == {(0, 1)}


@pytest.mark.postgres
def test_a_game_that_does_not_count_is_kept_and_travels_so(club):
    pad = club.table
    assert ranked(club)
    club.open(pad).follow("Delete, move").tap("does not count")
    assert (club.texts("#ignored"), ranked(club)) == (["This game does not count"], False)
    assert "Does not count" in club.open("/").follow("History").text
    for format in ("archive", "csv", "xlsx", "bgstats"):
        assert imported(exported(format), group=format)["games"][0]["ignored"]
    assert ranked(club.open(pad).follow("Delete, move").tap("Count this game again"))


def test_an_ignored_play_counts_for_nothing(host):
    file = json.loads(plays("a", scores=("4+5+", "5")))
    file["plays"][0]["ignored"] = True
    report = imported(json.dumps(file).encode(), group=host.group_id)
    assert (report["games"][0]["totals"], ranked(host)) == ([9, 5], False)


def past_game(phone, **typed):
    fields = {"seats-0-player": "Ana", "seats-2-player": "Kim", "day": "2025-12-31"} | typed
    return phone.open("/").follow("History").follow("Add a past").form_of("Add the", **fields)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"seats-0-total": "9", "seats-2-total": "12,5"}, "Winner: Kim 12.5 Ana 9"),
        ({"seats-0-won": "y"}, "Winner: Ana Kim"),
    ],
)
def test_a_game_from_paper_is_added_once(club, typed, said):
    form = past_game(club, **typed)
    assert "December 31, 2025" in club.send(*form).send(*form).text
    assert club.open("/").follow("History").texts(".scores")[1:] == [said]
    assert counts(exported(), group="Copy") == (2, 0)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "Enter each player’s total, or tick who won"),
        ({"seats-0-total": "many"}, "must be a number"),
        ({"seats-0-total": "nan"}, "must be a number"),
        ({"seats-1-total": "3"}, "1 to 40"),
        ({"seats-0-won": "y", "seats-2-player": "ana"}, "Two players are called"),
        ({"seats-0-won": "y", "day": "soon"}, "date"),
    ],
)
def test_a_refused_one_keeps_what_was_typed_and_stores_nothing(club, typed, said):
    assert said in club.send(*past_game(club, **typed)).notice
    assert club.page.css_first("[name=seats-0-player]").attrs["value"] == "Ana"
    assert len(club.open("/").texts(".scores")) == 1
