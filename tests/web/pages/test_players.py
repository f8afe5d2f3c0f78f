import pytest

from companion.store.groups import players
from companion.web.pages.standings import leaderboard
from tests.support.databases import every_row
from tests.support.groups import group_page, leaders, page_of, player_id
from tests.support.phones import Phone
from tests.support.sheets import counts, exported
from tests.support.worked_games import CLASSIC, DEAD_HEAT


def ask_to_merge(phone, name, into):
    other = player_id(phone, into)
    action, _ = page_of(phone, name).form_of("Merge")
    return phone.open(f"{action}?into={other}")


def merge(phone, name, into):
    return ask_to_merge(phone, name, into).tap("Merge for good")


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
    ask_to_merge(club, "Ana", "Ben")
    assert "Ana and Ben sat at the same table on March 14, 2026" in club.notice
    club.open("/").follow("March 14").follow("Delete, move").tap("Delete this game")
    assert "That game is deleted" in ask_to_merge(club, "Ana", "Ben").notice


def test_another_groups_player_is_out_of_reach(app, club):
    stranger = page_of(Phone(app).start(["Kim", "Lou"]), "Kim").path.rpartition("/")[2]
    action, fields = page_of(club, "Ana").form_of("Rename")
    assert club.send(f"{action}/merge", fields | {"into": stranger}).status == 404
    assert club.open(f"{action}/merge?into={stranger}").status == 404
    assert club.open(f"/groups/{club.group_id}/players/{stranger}").status == 404


@pytest.mark.postgres
def test_a_merge_asks_first_and_neither_a_double_tap_nor_back_is_an_error(app, club):
    club.start(["Benny", "Eve"])
    before, ben = every_row(app)["players"], player_id(club, "Ben")
    assert "Merge “Benny” into “Ben”?" in ask_to_merge(club, "Benny", "Ben").text
    assert every_row(app)["players"] == before
    question, tap = f"{club.path}?into={ben}", club.form_of("Merge for good")
    assert club.send(*tap).send(*tap).texts("h1") == club.open(question).texts("h1") == ["Ben"]


def test_a_merge_is_refused_if_they_sat_down_together_after_the_question(club):
    club.start(["Benny", "Eve"])
    tap = ask_to_merge(club, "Benny", "Ben").form_of("Merge for good")
    assert "sat at the same table" in club.start(["Benny", "Ben"]).send(*tap).notice


def test_a_phone_knows_its_player_and_marks_their_rows(app, club):
    ben = Phone(app).join(club, "Ben").open("/")
    assert ben.texts(".mine bdi") == ben.follow("History").texts(".mine bdi") == ["Ben"]
    assert ben.follow("Leaderboard").texts(".mine bdi") == ["Ben"]
    assert ben.open("/").follow("My page").texts("h1") == ["Ben"]


def test_a_host_who_never_took_a_seat_can_say_who_they_are(club):
    assert club.open("/").texts("#my-page, .mine") == []
    page_of(club, "Dev").tap("This is me")
    assert club.open("/").texts("#my-page, .mine bdi") == ["My page Dev", "Dev"]
    assert club.follow("My page").tap("This is not me").open("/").texts("#my-page") == []


@pytest.mark.postgres
def test_a_hidden_player_leaves_the_leaderboard_and_the_chips_until_they_play_again(club):
    page_of(club, "Ben").tap("Hide this player")
    assert sorted(leaders(club)) == ["Ana", "Chloé", "Dev"]
    assert (club.texts("td.rank")[0], "Ben" in club.text) == ("1", False)
    assert "Ben" not in club.open("/new").texts(".regulars button")
    assert "Ben" in club.open("/").texts(".scores bdi")
    assert leaders(club.start(["ben", "Ana"]))[0] == "Ben"


def test_a_hidden_player_can_be_shown_again(club):
    page_of(club, "Ben").tap("Hide this player")
    assert group_page(club).texts("#players h3 + div a") == ["Ben"]
    assert leaders(club.follow("Ben").tap("Show this player again"))[0] == "Ben"


@pytest.mark.postgres
def test_a_player_without_games_is_removed_though_a_phone_made_entries_as_them(app, club):
    table, group_id = club.table, club.group_id
    with app.app_context():
        players.find_or_add(group_id, ["Typo"])
    page_of(club, "Typo").tap("This is me").open(table).correct(1, {0: (1, 1)})
    tap = page_of(club, "Typo").form_of("Remove")
    assert club.send(*tap).send(*tap).notice == "That player was removed."
    assert "Typo" not in club.text + club.open(f"{table}/log").text
    assert counts(exported(), group="Copy") == (1, 0)


def test_a_player_with_a_game_is_not_removed_even_if_it_is_deleted(club):
    club.follow("Delete, move").tap("Delete this game")
    action, fields = page_of(club, "Ben").form_of("Rename")
    assert "Remove this player" not in club.text
    assert "You can hide them instead" in club.send(f"{action}/remove", fields).notice


def test_a_long_leaderboard_comes_in_pages(club, monkeypatch):
    monkeypatch.setattr(leaderboard, "_PLAYERS_PER_PAGE", 3)
    assert len(club.open("/").follow("Leaderboard").texts("#leaders tbody tr")) == 3
    assert club.follow("Lower").texts("#leaders bdi") == ["Chloé"]
    assert club.follow("Higher").texts("#leaders bdi")[0] == "Ben"
