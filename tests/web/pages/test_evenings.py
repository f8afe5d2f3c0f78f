"""An evening with several tables, on phones without scripts."""

from datetime import timedelta

import pytest

from companion.store.groups.access import invitations
from tests.support.evenings import CLUB, ROUNDS, Evening
from tests.support.groups import group_page, player_id
from tests.support.phones import Phone


@pytest.fixture
def evening(host):
    return Evening(host)


def arrival(app, evening, name):
    return Phone(app).open(evening.links["join_url"]).tap(name, ".names")


def whereabouts(phone, evening):
    return phone.open(evening.page).texts("#whereabouts")[0]


@pytest.mark.parametrize("game", ["Eternity", "Éden", "Eons"])
def test_a_club_with_no_group_starts_an_evening_of_any_game(app, game):
    host = Phone(app).open("/").follow("Club evening").follow(game)
    form = host.form_of("Start the evening", name="Thursday", others="A,B, C;D、E")
    assert host.send(*form).path == host.send(*form).path
    assert "6 to 100 players" in host.tap("Draw sitting 1").notice
    host.follow("Who is here").tap("Add", name="F").follow("Back to the evening")
    assert len(host.tap("Draw sitting 1").texts("#sitting li")) == 2
    assert "Table 2" in host.follow("Table 2").texts(".bar p")[0]


def test_regulars_are_ticked_and_a_refused_form_keeps_what_was_typed(club):
    ben = {f"here-{player_id(club, 'Ben')}": "Ben"}
    club.open("/").follow("History").follow("Club evenings").follow("New evening")
    club.tap(
        "Start", name="Quiz", others="Smith, Zed\r\n\r\nben", sittings="many", mode="race", **ben
    )
    assert "1 to 20 sittings" in club.notice
    assert club.tap("Start", sittings="2").texts("#here li") == ["Ben", "Smith, Zed"]


@pytest.mark.postgres
def test_a_phone_is_told_its_table_and_may_write_there_whenever_it_came(app, evening):
    early = arrival(app, evening, "Ben")
    assert whereabouts(early, evening) == "You will get a table in the next draw"
    evening.draw()
    for name, phone in (("Ben", early), ("Emi", arrival(app, evening, "Emi"))):
        [table] = [table for table in evening.tables if name in table["players"]]
        others = [other for other in table["players"] if other != name]
        told = "Table {}, with {}, {}, and {}".format(table["number"], *others)
        assert whereabouts(phone, evening) == told
        assert phone.follow("Open the pad").own == name
        assert phone.save(ROUNDS[4]).status == 200


@pytest.mark.postgres
def test_a_latecomer_and_a_leaver_count_from_the_next_draw(app, host, evening):
    evening.play_sitting()
    late = Phone(app).open(evening.links["join_url"]).tap("Add", name="Zed")
    leaver = arrival(app, evening, "Ben").tap("Leave me out")
    assert whereabouts(leaver, evening) == "You are sitting out"
    host.open(evening.page).follow("Who is here").tap("Leave out").follow("Back to the evening")
    host.tap("Draw sitting 2")
    seated = {name for table in evening.seating for name in table}
    assert seated == {*CLUB[2:8], "Zed"}
    assert whereabouts(late, evening).startswith("Table")
    assert {"Ana", "Ben"} < evening.scores.keys()


@pytest.mark.postgres
def test_two_swap_seats_once_and_their_phones_go_with_them(app, host):
    (evening := Evening(host, CLUB[4:12])).draw()
    (one, *left), (other, *right) = evening.seating
    phone, ids = arrival(app, evening, one), [player_id(host, name) for name in (one, other)]
    form = host.open(evening.page).form_of("Swap their seats", one=ids[0], other=ids[1])
    host.send(*form).send(*form)
    assert evening.seating == [[other, *left], [one, *right]]
    assert phone.open(evening.page).follow("Open the pad").save(ROUNDS[4]).own == one
    assert (
        "Play has already started" in host.tap("Swap their seats", one=ids[0], other=ids[1]).notice
    )


def test_a_latecomer_can_take_a_seat_from_somebody(host, evening):
    evening.draw()
    host.open(evening.page).follow("Who is here").tap("Add", name="Zed")
    ids = {"one": player_id(host, "Zed"), "other": player_id(host, evening.seating[1][2])}
    host.open(evening.page).tap("Swap their seats", **ids)
    assert evening.seating[1][2] == "Zed"


@pytest.mark.postgres
def test_the_draw_can_be_made_again_only_before_play(host, evening):
    evening.draw()
    host.open(evening.page).follow("Who is here").tap("Add", name="Zed")
    form = host.open(evening.page).form_of("Draw again")
    host.send(*form)
    drawn = evening.tables
    assert [len(table["players"]) for table in drawn] == [5, 4]
    late = host.send(*form).form_of("Draw again")
    evening.play(drawn[1], [1])
    assert "Play has already started" in host.send(*late).notice
    assert evening.tables == drawn
    assert len(evening.call("GET", "/api/tables").json["tables"]) == 3


def test_the_wall_follows_each_table_and_ends_on_the_winner(app, host):
    (evening := Evening(host, sittings=1)).draw()
    first, second = evening.tables
    evening.play(first, [1])
    wall = Phone(app).open(evening.links["watch_url"])
    assert wall.texts(".heading") == ["Table 1 Round 2", "Table 2 Not started"]
    assert evening.links["code"] not in wall.response.text
    assert evening.links["code"] in host.open(f"{evening.page}/wall").text
    evening.play(first, [2, 3])
    evening.call("POST", f"/api/tables/{second['id']}/moves", {"move": {"do": "lead", "seat": 0}})
    host.open(f"/tables/{second['id']}").abandon()
    assert wall.reload().texts("#finish h2") == [f"{first['players'][0]} wins"]
    picture = wall.follow("Save or share").download("Save the picture").text
    assert all(said in picture for said in (f"{first['players'][0]} wins", "Thursday"))


def test_the_room_hears_of_a_round_but_not_of_each_seat(host, evening):
    def version():
        return host.client.get(f"{evening.page}/version", base_url=host.site).json["version"]

    evening.draw()
    host.open(f"/tables/{evening.tables[0]['id']}").save({0: ROUNDS[4][0]})
    before = version()
    host.save({1: ROUNDS[4][1]}).tap("Sea", ".suits")
    assert version() == before
    host.save({2: ROUNDS[4][2], 3: ROUNDS[4][3]})
    assert version() == before + 1


def test_the_evening_can_end_early_or_go_on(host, evening):
    evening.play_sitting()
    assert host.open(evening.page).tap("End with sitting 1").texts("#finish")
    assert "Draw sitting 2" in host.tap("Add a sitting").text


@pytest.mark.postgres
def test_only_an_evening_without_games_can_be_called_off(host, evening):
    evening.draw()
    late = host.open(evening.page).follow("Call the evening off").form_of("Call it off")
    evening.play(evening.tables[0], [1])
    assert "can no longer call this evening off" in host.send(*late).notice
    (other := Evening(host)).draw()
    assert (
        "was called off"
        in host.open(other.page).follow("Call the evening off").tap("Call it off").text
    )
    assert len(evening.call("GET", "/api/tables").json["tables"]) == 3


def test_home_and_history_list_the_evening(host, evening):
    evening.play_sitting().draw()
    assert len(host.open("/").texts(".games li")) == 1 + 1 + 2  # It, an open game, two past ones.
    assert "Thursday · Sitting 1 · Table 2" in host.follow("History").text
    assert host.follow("2 sittings").path == evening.page


def test_its_codes_are_typed_on_home(app, evening):
    for code, heading in (("code", "Who are you?"), ("watch_code", "Thursday")):
        assert Phone(app).open("/").tap("Join", code=evening.links[code]).texts("h1") == [heading]


@pytest.mark.postgres
def test_revoking_renews_its_invitation_and_renewing_its_wall_too(app, host, evening):
    arrival(app, evening, "Ben")
    group_page(host).tap("Revoke")
    assert [Phone(app).open(evening.links[k]).status for k in ("join_url", "watch_url")] == [
        404,
        200,
    ]
    host.tap("Renew every")
    assert Phone(app).open(evening.links["watch_url"]).status == 404


def test_its_invitation_closes_to_strangers_after_a_day(app, evening, monkeypatch):
    ben = arrival(app, evening, "Ben")
    monkeypatch.setattr(invitations, "INVITATION_LASTS", timedelta(0))
    assert Phone(app).open(evening.links["join_url"]).status == 403
    assert ben.open(evening.links["join_url"]).status == 200


def test_a_full_room_takes_nobody_more(app, host):
    evening = Evening(host, [f"Player {number}" for number in range(100)])
    stranger = Phone(app).open(evening.links["join_url"]).tap("Add", name="Zed")
    assert "6 to 100" in stranger.notice
    assert stranger.open(evening.page).status == 404
    assert [len(table["players"]) for table in evening.draw().json["sittings"][0]["tables"]] == [
        4
    ] * 25


@pytest.mark.postgres
def test_a_slip_over_ones_name_leaves_nobody_extra_in_the_draw(app, host, evening):
    host.open(evening.page).follow("Who is here").tap("Leave out")
    phone = Phone(app).open(evening.links["join_url"]).tap("Add", name="Zedd")
    for slip in ("Ana", "Ben"):
        phone.follow("I am not").tap(slip, ".names")
    assert "already on the list" in phone.follow("I am not").tap("Add", name="dev").notice
    form = phone.form_of("Add", name="Zed")
    assert "I am not Zed" in phone.send(*form).send(*form).text
    assert evening.state["present"] == [*CLUB[1:8], "Zed"]


def test_an_earlier_game_that_is_reopened_is_pointed_out(host, evening):
    evening.draw()
    first, second = evening.tables
    evening.play(first)
    resume = host.open(f"/tables/{second['id']}").abandon().form_of("Resume")
    evening.play_sitting()
    assert (
        host.send(*resume)
        .open(evening.page)
        .follow("This game was reopened")
        .path.endswith(second["id"])
    )
    assert "Table 2 of sitting 1" in evening.draw().json["error"]["message"]


def test_a_stale_page_cannot_draw_a_later_sitting_again(host, evening):
    evening.draw()
    stale = host.open(evening.page).form_of("Draw again")
    for table in evening.tables:
        evening.play(table)
    drawn = evening.draw().json
    assert (host.send(*stale).status, evening.state) == (409, drawn)


def test_a_deleted_game_that_comes_back_after_a_new_draw_is_not_the_evenings(host, evening):
    evening.draw()
    evening.play(played := evening.tables[0])
    host.open(f"/tables/{played['id']}/manage").tap("Delete this game")
    back = host.form_of("Bring back")
    host.open(evening.page).tap("Draw again").send(*back)
    assert (host.totals, len(evening.tables)) == ([25, 22, 3, 0], 2)


def test_a_player_seated_from_a_pad_may_write_there_and_counts_once_a_sitting(app, evening):
    evening.draw()
    first, second = evening.tables
    phone = arrival(app, evening, twice := second["players"][0])
    seats = {"players": [twice, *first["players"][1:]]}
    evening.call("PATCH", f"/api/tables/{first['id']}", seats)
    assert phone.open(evening.page).follow("Open the pad").play([ROUNDS[4]] * 3).own == twice
    evening.play(second)
    assert evening.scores[twice] == 1
