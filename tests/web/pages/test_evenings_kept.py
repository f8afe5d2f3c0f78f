"""Evenings and seasons through archives, merges and moves."""

import json

import pytest

from tests.support.commands import run
from tests.support.evenings import Evening
from tests.support.groups import found_group, group_page, page_of, player_id
from tests.support.phones import Phone

pytestmark = pytest.mark.postgres


@pytest.fixture
def evening(club, shortcut):
    links = shortcut(play_a_sitting_and_draw_the_next, club)
    return Evening.at(club, f"/evenings/{links['id']}", links)


def play_a_sitting_and_draw_the_next(club):
    season = {"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}
    club.open(f"/groups/{club.group_id}/seasons").tap("Add the season", **season)
    (evening := Evening(club).play_sitting()).draw()
    club.open(evening.page).follow("Who is here").tap("Leave out")
    return evening.links


def archive_of(host):
    return host.open("/").follow("Files").download("Archive").data


def shown(host):
    host.open("/").follow("History").follow("2 sittings")
    tables = host.texts("#standings tbody tr, .drawn li")
    return tables, host.follow("Who is here").texts("#attendance li")


def import_into_group(host, archive, tmp_path, group):
    (path := tmp_path / "archive.json").write_bytes(archive)
    return run("import", path, "--group", group)


def test_an_archive_carries_them_to_another_group_once(app, club, evening, tmp_path):
    other = Phone(app).start(["Ana", "Ben"])
    for _ in range(2):
        assert import_into_group(other, archive_of(club), tmp_path, other.group_id).exit_code == 0
    assert shown(other) == shown(club)
    theirs, ours = (json.loads(archive_of(host)) for host in (other, club))
    assert theirs["seasons"] == [{"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}]
    assert [each["uuid"] for each in theirs["evenings"]] == [ours["evenings"][0]["uuid"]]


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        (b'"sitting":2', b'"sitting":3', "“evening”"),
        (b'"drawn":2', b'"drawn":9', "“drawn”"),
        (b'"draw":"mix"', b'"draw":"x"', "mix, standings"),
        (b'"until":"2026', b'"until":"2020', "before the first"),
    ],
)
def test_a_spoiled_one_is_refused_whole(app, club, evening, tmp_path, was, now, cause):
    other = Phone(app).start(["Ana", "Ben"])
    refused = import_into_group(other, archive_of(club).replace(was, now), tmp_path, other.group_id)
    assert cause in refused.output
    assert "No evenings yet" in other.open("/").follow("History").follow("Club evenings").text


def test_they_follow_their_group_into_another(club, evening):
    before, source = shown(club), club.group_id
    into = found_group(club, "Family", ["Emi", "Lou"]).group_id
    club.open(f"/groups/{source}/merge?into={into}").tap("Merge for good", confirmed="y")
    assert shown(club) == before
    assert "Spring" in club.open("/").follow("Leaderboard").text


def test_a_game_that_is_moved_or_deleted_leaves_its_evening(club, evening):
    first, second = evening.state["sittings"][0]["tables"]
    club.open(f"/tables/{first['id']}/manage").tap("Delete this game")
    club.open(f"/tables/{second['id']}/move").tap("Move the game", into="new")
    state = club.open(evening.page)
    assert (state.texts("#sitting-1 li"), state.texts("#standings")) == ([], [])
    assert "Back to the evening" not in club.open(f"/tables/{second['id']}").text


def test_a_merged_player_stays_on_the_list_and_a_removed_one_leaves_it(club, evening):
    club.start(["Zed", "Ana"])
    for name in ("Zedd", "Typo"):
        club.open(evening.page).follow("Who is here").tap("Add", name=name)
    zed = player_id(club, "Zed")
    club.open(f"{page_of(club, 'Zedd').path}/merge?into={zed}").tap("Merge for good")
    page_of(club, "Typo").tap("Remove")
    assert evening.state["present"][-2:] == ["Hana", "Zed"]


def test_deleting_the_group_takes_them_along(app, club, evening):
    group_page(club).follow("Delete").tap("Delete for good", confirmed="y")
    assert Phone(app).open(evening.links["watch_url"]).status == 404


@pytest.mark.parametrize("way", ["import", "merge"])
def test_an_earlier_copy_catches_up_with_the_evening(app, club, tmp_path, way):
    source, evening = club.group_id, Evening(club, sittings=3).play_sitting()
    export = f"/groups/{source}/export/archive"
    into = found_group(club, "Family").group_id
    import_into_group(club, club.open(export).response.data, tmp_path, into)
    club.open(evening.page).follow("Who is here").tap("Add", name="Zed")
    evening.play_sitting()
    if way == "import":
        import_into_group(club, club.open(export).response.data, tmp_path, into)
    else:
        club.open(f"/groups/{source}/merge?into={into}").tap("Merge for good", confirmed="y")
        assert Phone(app).open(evening.links["join_url"]).status == 200
    club.open(f"/groups/{into}/evenings").follow("Thursday").tap("Draw sitting 3")
    assert len(club.texts(".drawn li")) == 2
    assert "Zed" in club.texts("#sitting")[0]
    assert club.texts("#sittings a") == ["Sitting 1", "Sitting 2"]
    assert len(club.follow("Sitting 2").texts(".drawn li")) == 2
    archive = club.open(f"/groups/{into}/export/archive").response.data
    assert import_into_group(club, archive, tmp_path, "Elsewhere").exit_code == 0


def test_a_merge_with_an_older_copy_does_not_bring_back_a_withdrawn_adjustment(club, tmp_path):
    source, evening = club.group_id, Evening(club).play_sitting()
    adjustments, late = f"/api{evening.page}/adjustments", {"player": "Ana", "score": -1}
    [given] = evening.call("POST", adjustments, late | {"reason": "Late"}).json["adjustments"]
    archive = club.open(f"/groups/{source}/export/archive").response.data
    into = found_group(club, "Family").group_id
    import_into_group(club, archive, tmp_path, into)
    evening.call("DELETE", f"{adjustments}/{given['id']}")
    club.open(f"/groups/{source}/merge?into={into}").tap("Merge for good", confirmed="y")
    assert evening.state["adjustments"] == []
