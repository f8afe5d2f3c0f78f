"""Moving a game to another group, and merging two groups."""

import json

import pytest

from companion.store.groups.access import visits
from companion.store.regrouping import handing_over
from tests.support.commands import run
from tests.support.databases import every_row
from tests.support.groups import found_group, group_page, leaders, page_of
from tests.support.phones import Phone
from tests.support.sheets import counts, exported, played, plays, sheet
from tests.support.worked_games import CLASSIC, DEAD_HEAT

pytestmark = pytest.mark.postgres


@pytest.fixture
def family(club, shortcut):
    """The id of the club's host's other group, where ana and Kim have played once."""
    return shortcut(found_a_family, club)


def found_a_family(club):
    table, club_id = club.table, club.group_id
    family = found_group(club, "Family", ["ana", "Kim"]).group_id
    club.open(f"/groups/{family}").tap("Switch to Club").open(table)
    assert club.group_id == club_id
    return family


def move(host, table, into, **fields):
    return host.open(f"{table}/manage").follow("Move to").tap("Move the game", into=into, **fields)


def ask_to_merge(host, source, into):
    return host.open(f"/groups/{source}/merge?into={into}")


def merge(host, source, into):
    return ask_to_merge(host, source, into).tap("Merge for good", confirmed="y")


def games_by_player(phone):
    rows = zip(leaders(phone), phone.texts("#leaders td:nth-child(3)"), strict=True)
    return {name: int(games) for name, games in rows}


def assert_sound(app):
    """No row leans on another group's, and every group's archive comes back whole."""
    rows = every_row(app)
    group_of = {r["id"]: r["group_id"] for t in ("tables", "players", "devices") for r in rows[t]}
    for name in ("tables", "devices", "seats", "results", "entries", "admissions"):
        for row in rows[name]:
            ids = [
                row.get(key) for key in ("id", "table_id", "player_id", "device_id", "rematch_id")
            ]
            assert len({group_of[id] for id in ids if id}) == 1, (name, row)
    for group in rows["groups"]:
        archive = exported(group=group["id"])
        games = len(json.loads(archive)["tables"])
        assert counts(archive, group=f"Copy of {group['id']}") == (games, 0)
        assert counts(archive, group=group["id"]) == (0, games)


def test_a_moved_game_counts_in_its_new_group_and_no_longer_in_the_old(app, club, family):
    table, old = club.table, club.group_id
    assert len(leaders(club)) == 4
    club.open(f"/groups/{family}/leaderboard")
    assert "Group: Family" in move(club, table, family).text
    assert games_by_player(club) == {"ana": 2, "Kim": 1, "Ben": 1, "Chloé": 1, "Dev": 1}
    assert "No finished games" in club.open(f"/groups/{old}/leaderboard").text
    assert_sound(app)


def test_phones_at_a_moved_table_play_on_and_other_members_lose_it(app, club, family):
    bystander = Phone(app).join(club, "Dev")
    table = club.start(["Ben", "Lou"]).table
    ben = Phone(app).join(club, "Ben").save({0: (3, 3)})
    move(club, table, family)
    assert (ben.open(table).own, ben.tap("Erase").tallies) == ("Ben", {})
    with app.app_context():
        assert visits.rival_for_seat(visits.as_member(ben.token, table.rpartition("/")[2])) is None
    Phone(app).join(ben, "Ben")
    with app.app_context():
        assert visits.rival_for_seat(visits.as_member(ben.token, table.rpartition("/")[2]))
    assert bystander.open(table).status == bystander.open(f"/groups/{family}").status == 404
    assert_sound(app)


def test_the_author_of_an_entry_stays_named_though_they_did_not_sit_there(app, club, family):
    ben = Phone(app).join(club, "Ben")
    table = ben.start(["Kim", "Lou"], group=club.group_id).play(DEAD_HEAT).table
    assert "Ben entered" in move(club, table, family).open(table).text
    assert_sound(app)


def test_a_moved_game_leaves_its_run_and_no_link_crosses_over(app, club, family):
    first_link, middle = club.link("join"), club.tap("Rematch").play(CLASSIC).table
    middle_link, last = club.link("join"), club.tap("Rematch").table
    move(club, middle, family)
    assert Phone(app).open(first_link).tap("Ben").table == last
    assert Phone(app).open(middle_link).tap("Ben").table == middle
    assert_sound(app)


def test_a_whole_run_moves_with_its_links(app, club, family):
    link, last = club.link("join"), club.tap("Rematch").table
    move(club, last, family, whole_run="y")
    ben = Phone(app).open(link).tap("Ben")
    assert (ben.table, ben.group_id) == (last, family)
    assert_sound(app)


def test_a_double_tap_moves_a_game_into_one_new_group(app, club):
    tap = club.open(f"{club.table}/move").form_of("Move the game", into="new")
    assert club.send(*tap).send(*tap).notice == "The game is now in this group."
    assert len(every_row(app)["groups"]) == 2


def test_a_move_needs_a_group_that_the_phone_hosts_and_that_lacks_the_game(app, club, family):
    table, friend = club.table, Phone(app).start()
    club.join(friend, "Ben")
    counts(exported(), group=family)
    before = every_row(app)
    assert move(club, table, "").notice == "Choose a group first."
    assert move(club, table, friend.group_id).status == 403
    assert "already has this game" in move(club, table, family).notice
    assert every_row(app) == before


def test_a_merge_asks_first_then_joins_games_players_and_phones(app, club, family):
    source, table = club.group_id, club.tap("Rematch").table
    ana, watch = Phone(app).join(club, "Ana"), club.link("watch")
    club.open(table).save({1: (1, 1)})
    club.open(f"/groups/{family}/leaderboard")
    group_page(club).follow("Merge this group into Family")
    assert "will be merged: Ana New players: Ben, Chloé, and Dev" in club.text
    assert "Nothing was merged" in club.tap("Merge for good").notice
    tap = club.form_of("Merge for good", confirmed="y")
    assert club.send(*tap).send(*tap).notice == "The two groups are now one."
    assert "Group: Family" in ask_to_merge(club, source, family).text
    assert games_by_player(ana) == {"ana": 2, "Kim": 1, "Ben": 1, "Chloé": 1, "Dev": 1}
    assert (ana.open(table).own, ana.save({0: (1, 1)}).status) == ("ana", 200)
    assert club.open(table).tap("Erase").tallies == {0: (1, 1)}
    assert Phone(app).open(watch).status == 200
    assert len(every_row(app)["groups"]) == 1
    assert_sound(app)


def test_an_old_name_matches_unless_its_player_is_already_matched(app, club):
    page_of(club, "Ben").tap("Rename", name="Bo")
    page_of(club, "Dev").tap("Rename", name="Devi")
    into = club.group_id
    source = found_group(club, "Other", ["Ben", "Bo"]).start(["Dev", "Bo"]).play(DEAD_HEAT).group_id
    merge(club, source, into)
    assert games_by_player(club) == {"Ana": 1, "Bo": 3, "Ben": 1, "Chloé": 1, "Devi": 2}
    assert_sound(app)


def test_a_merge_keeps_the_other_hosts_and_the_only_recovery_link(app, club, family):
    [link] = group_page(club).tap("Make a recovery link").texts(".link")
    other = Phone(app).open(link).tap("Become host")
    merge(club, club.group_id, family)
    assert "Delete this group" in other.open(f"/groups/{family}").text
    assert "Group: Family" in Phone(app).open(link).tap("Become host").text


@pytest.mark.parametrize("file", [sheet(played(1), played(2)), plays("a", "b")])
def test_a_file_that_was_imported_into_both_counts_once(app, club, family, file):
    for group in ("Club", "Family"):
        assert counts(file, group=group) == (2, 0)
    assert games_by_player(merge(club, club.group_id, family))["ana"] == 1 + 1 + 2
    assert counts(file, group="Family") == (0, 2)
    assert_sound(app)


@pytest.mark.parametrize("into_the_copy", [False, True])
def test_of_a_game_and_its_copy_the_one_with_links_stays(app, club, into_the_copy):
    first, last = club.table, club.tap("Rematch").play(CLASSIC).table
    pair = [host_of_a_copy(club), club.open(first).href("History").split("/")[2]]
    merge(club, *(reversed(pair) if into_the_copy else pair))
    assert games_by_player(club)["Ana"] == 2
    assert club.open(first).follow("Go to the rematch").table == last
    assert_sound(app)


def test_copies_that_were_both_corrected_differently_are_both_kept(app, club):
    table, original, copy = club.table, club.group_id, host_of_a_copy(club)
    club.open("/").follow("Chloé 7").correct(1, {0: (4, 2)})
    club.open(table).correct(1, {0: (4, 3)})
    assert games_by_player(merge(club, copy, original))["Ana"] == 2
    assert_sound(app)


def host_of_a_copy(club):
    counts(exported(), group="Copy")
    return club.open(run("groups", "--recover", "Copy").stdout.strip()).tap("Become host").group_id


def test_a_merge_that_fails_leaves_both_groups_as_they_were(app, club, family, monkeypatch):
    def hand_over_and_die(*arguments):
        hand_over(*arguments)
        raise InterruptedError

    before, hand_over = every_row(app), handing_over.hand_over
    monkeypatch.setattr(handing_over, "hand_over", hand_over_and_die)
    with pytest.raises(InterruptedError):
        merge(club, club.group_id, family)
    assert every_row(app) == before


def test_a_merge_needs_a_host_of_two_different_groups(app, club):
    own, friend = club.group_id, Phone(app).start()
    theirs = club.join(friend, "Ben").group_id
    fields = {"confirmed": "y", "csrf_token": club.form_of("Save")[1]["csrf_token"]}
    before = every_row(app)
    for source, into, status in ((own, theirs, 403), (theirs, own, 403), (own, own, 422)):
        assert ask_to_merge(club, source, into).status == status
        assert club.send(f"/groups/{source}/merge", fields | {"into": into}).status == status
    assert every_row(app) == before
