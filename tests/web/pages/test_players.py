import pytest

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, DEAD_HEAT


def page_of(phone, name):
    return phone.open("/").follow("Group").follow(name)


def merge(phone, name, into):
    other = page_of(phone, into).path.rpartition("/")[2]
    return page_of(phone, name).tap("Merge", into=other)


def test_old_games_show_a_new_name(club):
    table = club.table
    page_of(club, "Ben").tap("Rename", name="Benoît")
    assert club.open(table).texts("#finish h2") == ["Benoît wins"]
    assert club.follow("Leaderboard").texts("#leaders bdi")[0] == "Benoît"


def test_a_rename_reaches_the_log_of_a_table_where_they_did_not_sit(app, club):
    ben = Phone(app).join(club, "Ben")
    table = ben.start(["Kim", "Lou"], group=club.group_id).play(DEAD_HEAT).table
    assert "Ben entered" in club.open(table).text
    page_of(club, "Ben").tap("Rename", name="Bo")
    assert "Bo entered" in club.open(table).text


@pytest.mark.postgres
def test_a_name_that_is_taken_is_refused_but_its_case_can_change(club):
    assert "merge them instead" in page_of(club, "Ben").tap("Rename", name="ana ").notice
    assert club.tap("Rename", name="BEN").texts("h1") == ["BEN"]


@pytest.mark.postgres
def test_a_merge_joins_games_ratings_and_phones(app, club):
    club.start(["Ana", "Benny", "Chloé", "Dev"])
    benny = Phone(app).join(club, "Benny").play(CLASSIC)
    benny.follow("Leaderboard")
    assert merge(club, "Benny", "Ben").texts(".headline dd")[:2] == ["2", "2"]
    assert benny.open("/").follow("Classic").own == "Ben"
    assert "Benny" not in benny.text + club.open("/").follow("Group").text


@pytest.mark.postgres
def test_two_who_shared_a_table_cannot_be_merged(club):
    club.follow("Date, place").tap("Save", day="2026-03-14")
    assert "Ana and Ben sat at the same table on March 14, 2026" in merge(club, "Ana", "Ben").notice
    club.open("/").follow("March 14").follow("Date, place").tap("Delete this game")
    assert "That game is deleted" in merge(club, "Ana", "Ben").notice


def test_another_groups_player_is_out_of_reach(app, club):
    stranger = page_of(Phone(app).start(["Kim", "Lou"]), "Kim").path.rpartition("/")[2]
    assert page_of(club, "Ana").tap("Merge", into=stranger).status == 404
    assert club.open(f"/groups/{club.group_id}/players/{stranger}").status == 404
