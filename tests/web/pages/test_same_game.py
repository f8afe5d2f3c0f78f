"""A game counts once, whether it comes by a merge or by hand, and in the group on the screen."""

import pytest
from sqlalchemy.exc import IntegrityError

from companion.store.groups import groups
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.groups import found_group, group_page, page_of, player_id, token_for
from tests.support.phones import Phone
from tests.support.scripts import bearer
from tests.support.sheets import counts, exported, imported, result, sheet
from tests.support.worked_games import DEAD_HEAT


def merge_page(host, source, into):
    return host.open(f"/groups/{source}/merge?into={into}")


def history(host, group_id, query=""):
    return host.open(f"/groups/{group_id}/history{query}").texts(".games .game")


@pytest.mark.postgres
@pytest.mark.parametrize("backwards", [False, True])
def test_a_workbooks_copies_merge_back_and_keep_what_was_said_of_them(club, backwards):
    own, deleted = club.group_id, club.start(["Kim", "Max"]).play(DEAD_HEAT).table
    corrected = club.start(["Ana", "Lou"]).play(DEAD_HEAT).table
    workbook = exported("xlsx")
    club.open(deleted).follow("Delete, move").tap("Delete this game")
    club.open(corrected).correct(1, {0: (4, 4)})
    club.open("/import?group=new").upload(workbook, "a.xlsx").tap("Add 3").wait().tap(
        "See the games"
    )
    copy = club.group_id
    club.open("/").follow("Chloé 7").follow("Delete, move").tap("not count")

    source, into = (own, copy) if backwards else (copy, own)
    assert "3 games are in both groups" in merge_page(club, source, into).text
    assert "2 of them are deleted or marked" in club.text
    games = history(club.tap("Merge for good", confirmed="y"), into)
    assert ["Ana 10" in games[0], "Does not count" in games[1], len(games)] == [True, True, 2]
    assert len(history(club, into, "?deleted=1")) == 1


@pytest.mark.parametrize(("keep_one", "left"), [("y", 2), ("", 3)])
def test_merging_two_players_offers_to_keep_one_of_a_game(club, keep_one, left):
    counts(sheet(result(1, "2026-05-02", Kim=9, Ana=4), result(2, "2026-05-02", Kimm=9, Ana=4)))
    kim = player_id(club, "Kim")
    club.open(f"{page_of(club, 'Kimm').path}/merge?into={kim}")
    assert "1 game would then be in the history twice" in club.text
    assert len(history(club.tap("Merge for good", keep_one=keep_one), club.group_id)) == left


@pytest.mark.postgres
@pytest.mark.parametrize("undone", [0, 1])
def test_a_game_that_two_imports_brought_outlasts_either(club, undone):
    files = [sheet(result(1, "2026-05-02", Ana=4, **{name: 9})) for name in ("Kim", "Kimm")]
    imports, kim = [imported(each)["import"] for each in files], player_id(club, "Kim")
    club.open(f"{page_of(club, 'Kimm').path}/merge?into={kim}").tap("Merge for good", keep_one="y")
    assert run("import", "--undo", imports[undone]).exit_code == 0
    assert len(history(club, club.group_id)) == 2


def test_a_copy_with_rounds_beats_the_same_result_added_by_hand(club):
    other = found_group(club, "Family").group_id
    club.send(*past_game(club, **{"seats-1-guest": ""}))
    rounds = b"Date,Round,Ana,Kim\n2026-05-02,1,4,4\n,2,3,0\n,3,2,0"
    club.open("/import?group=new").upload(rounds).tap("Add 1 game").wait().tap("See the games")
    assert "1 game is in both" in merge_page(club, club.group_id, other).text
    club.tap("Merge for good", confirmed="y")
    assert "Round 3" in club.open(f"/groups/{other}/history").follow("Kim 4").text


def past_game(host, **fields):
    typed = {"seats-0-player": "ana", "seats-0-total": "9", "seats-1-player": "Kim"}
    typed |= {"seats-1-total": "4", "seats-1-guest": "y", "day": "2026-05-02"} | fields
    return host.open(f"/groups/{host.group_id}/history/add").form_of("Add the game", **typed)


def test_a_past_game_asks_about_a_copy_or_a_future_day_and_claims_no_time(club):
    form = past_game(club)
    assert club.send(*form).table == club.send(*form).table
    assert "Guest: Kim" in club.text
    assert not [said for said in ("began at", "Undo") if said in club.text]
    assert "in the future" in club.send(*past_game(club, day="2199-05-02")).notice
    assert "already has a game" in club.send(*past_game(club)).notice
    assert len(history(club.tap("Add it anyway"), club.group_id)) == 3


def test_new_game_is_for_the_group_on_the_screen_and_like_groups_are_told_apart(app, host):
    first, pad = host.group_id, host.table
    assert host.open(pad).texts("#group") == [""]
    names = {f"names-{seat}": name for seat, name in enumerate(["Ana", "Ben", "Chloé", "Dev"])}
    second = host.open("/new?group=new").tap("Start", **names).group_id
    assert host.open(f"/?group={first}").href("New game") == f"/new?group={first}"
    assert "No. 1: Ana" in host.open(pad).texts("#group")[0]
    assert "No. 2: Ana" in merge_page(host, first, second).texts("h2")[0]
    assert Phone(app).join(host.open(pad), "Ben").open("/").href("New game").endswith(first)


@pytest.mark.postgres
def test_a_game_that_a_token_started_can_be_moved(app, club):
    headers, body = bearer(token_for(club, rights="write")), {"players": ["Kim", "Max"]}
    table = app.test_client().post("/api/tables", json=body, headers=headers).json["id"]
    assert club.open(f"/tables/{table}/move").tap("Move", into="new").status == 200


@pytest.mark.parametrize("how", ["move", "merge"])
def test_a_revoked_phone_does_not_come_back_with_a_game(app, club, how):
    own = club.group_id
    ben = Phone(app).join(club.start(), "Ben")
    group_page(club).tap("Revoke")
    table = found_group(club, "Family", ["Ben", "Lou"]).tap("Rematch").table
    ben.join(club, "Ben")
    if how == "move":
        club.open(f"{table}/move").tap("Move", into=own)
    else:
        assert "1 phone was revoked" in merge_page(club, club.group_id, own).text
        club.tap("Merge for good", confirmed="y")
    assert ben.open(f"/groups/{own}/history").status == 404


def test_revoking_a_host_asks_first_and_offers_their_tokens(app, club):
    table = club.table
    [link] = group_page(club).tap("Make a recovery link").texts(".link")
    theirs = token_for(Phone(app).open(link).tap("Become host"), "Theirs")
    ours = token_for(club, "Ours")
    assert group_page(club).follow("Revoke").texts("fieldset label") == ["Theirs"]
    club.tap("Revoke")
    games = f"/api{table}"
    statuses = [
        app.test_client().get(games, headers=bearer(each)).status_code for each in (theirs, ours)
    ]
    assert statuses == [401, 200]


@pytest.mark.postgres
def test_a_group_whose_deletion_was_killed_is_gone_and_then_cleared(app, club):
    watch, group_id = club.link("watch"), club.group_id
    with app.app_context():
        groups.close(group_id)
    assert {club.open(url).status for url in (watch, f"/groups/{group_id}/leaderboard")} == {404}
    assert run("groups").stdout == ""
    counts(sheet(result(1, "2026-05-02", Kim=9, Max=4)), group="Other")
    assert len(every_row(app)["groups"]) == len(every_row(app)["tables"]) == 1


def test_a_season_named_during_a_merge_lands_in_the_merged_group(club):
    own, other = club.group_id, found_group(club, "Family").group_id
    days = {"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}
    form = club.open(f"/groups/{other}/seasons").form_of("Add the season", **days)
    merge_page(club, other, own).tap("Merge for good", confirmed="y")
    assert club.send(*form).path == f"/groups/{own}/leaderboard"


def test_a_mistake_of_ours_is_not_reported_as_a_database_that_is_down(club, monkeypatch):
    def mistake(*_):
        raise IntegrityError("INSERT", None, ValueError())

    monkeypatch.setattr(groups, "rename", mistake)
    assert (group_page(club).tap("Save", name="A").status, "went wrong" in club.text) == (500, True)
