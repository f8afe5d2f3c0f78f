"""Latecomers, mistyped names and the QR code, with as little of the host's help as possible."""

import pytest

from tests.support.evenings import CLUB, Evening
from tests.support.groups import player_id
from tests.support.phones import Phone
from tests.support.scripts import bearer


@pytest.fixture
def evening(host):
    return Evening(host)


def arrive(app, evening, typed):
    return Phone(app).open(evening.links["join_url"]).tap("Add", name=typed)


def seated(evening):
    return sorted(name for table in evening.seating for name in table)


def in_the_group(host):
    players = host.client.get("/api/players", headers=bearer(host.token)).json["players"]
    return [player["name"] for player in players]


def edit(host, evening, name):
    return host.open(f"{evening.page}/players/{player_id(host, name)}")


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("button", "name"), [("Add", "Tom"), ("Correct", "Bob"), ("Correct", "TOMM")]
)
def test_mending_a_name_keeps_its_seat_and_leaves_no_ghost(app, host, evening, button, name):
    tom = arrive(app, evening, "Tomm")
    evening.draw()
    pad = tom.reload().href("Open the pad")
    assert tom.follow("I am not Tomm").tap(button, name=name).href("Open the pad") == pad
    assert seated(evening) == sorted(evening.state["present"]) == sorted([*CLUB[:8], name])
    assert "Tomm" not in in_the_group(host)
    assert tom.open(pad).own == name


@pytest.mark.postgres
def test_a_typo_for_a_regular_becomes_that_regular_with_its_games(app, host, evening):
    host.start(["Tom", "Ana"])
    tom = arrive(app, evening, "Tomm")
    evening.play_sitting()
    tom.reload().follow("I am not Tomm").tap("Add", name="tom").tap("Continue", same_person="yes")
    games = {each["name"]: each["games"] for each in evening.state["standings"]}
    assert games == dict.fromkeys([*CLUB[:8], "Tom"], 1)
    assert "Tom" in evening.state["present"]
    assert "I am not Tom" in tom.text


@pytest.mark.parametrize("is_on_a_phone", [False, True])
def test_a_like_name_takes_over_a_played_game_only_if_you_say_so(app, evening, is_on_a_phone):
    joan = arrive(app, evening, "Joan")
    evening.play_sitting()
    scores = evening.scores
    joan.reload().follow("I am not Joan")
    if is_on_a_phone:
        arrive(app, evening, "John")
        joan.reload().tap("John", ".names")
    else:
        joan.tap("Add", name="John")
    assert joan.texts("#same-person legend") == ["Are Joan and John the same person?"]
    assert "I am not John" in joan.tap("Continue", same_person="no").text
    assert evening.scores == scores | {"John": 0}


def test_a_phone_that_is_handed_on_or_taps_a_seated_name_renames_nobody(app, evening):
    kim, anna = arrive(app, evening, "Kim"), arrive(app, evening, "Anna")
    evening.draw()
    kim.reload().follow("I am not Kim").tap("Add", name="Lou")
    anna.reload().follow("I am not Anna").tap("Ana", ".names")
    assert {"Kim", "Lou", "Ana", "Anna"} <= set(evening.state["present"])
    assert anna.follow("I am not Ana").texts("#spelling") == []


@pytest.mark.postgres
def test_the_host_renames_and_removes_names_but_not_one_who_has_played(host, evening):
    for name in ("Tomm", "Nobody"):
        host.open(f"{evening.page}/players").tap("Add", name=name)
    edit(host, evening, "Tomm").tap("Rename", name="ana")
    assert "Tomm" not in evening.state["present"]
    evening.draw()
    assert "is called Ben" in edit(host, evening, "Nobody").tap("Rename", name="Ben").notice
    edit(host, evening, "Nobody").tap("Remove")
    assert seated(evening) == evening.state["present"] == CLUB[:8]
    assert "Nobody" not in in_the_group(host)
    edit(host, evening, "Emi").tap("Rename", name="Emily")
    assert "Emily" in seated(evening)

    small = min(evening.tables, key=lambda table: len(table["players"]))
    while len(small["players"]) > 3:
        edit(host, evening, small["players"].pop()).tap("Remove")
    assert "too few players" in edit(host, evening, small["players"][0]).tap("Remove").notice
    evening.play(small, [1])
    assert "already played" in edit(host, evening, small["players"][0]).tap("Remove").notice


def test_a_name_that_was_given_up_tonight_is_free_for_a_newcomer(app, host, evening):
    evening.draw()
    edit(host, evening, "Finn").tap("Rename", name="Finn B")
    edit(host, evening, "Gus").tap("Rename", name="Gus B")
    assert arrive(app, evening, "Finn").texts("#own-pad") == []
    host.open(f"{evening.page}/players").tap("Add", name="Gus")
    assert {"Finn", "Finn B", "Gus", "Gus B"} <= set(evening.state["present"])


def test_a_phone_cannot_correct_a_name_that_it_only_marked_present(app, host, evening):
    finn = player_id(host, "Finn")
    host.open(f"{evening.page}/players").tap("Leave out", f"#player-{finn}")
    phone = Phone(app).open(evening.links["join_url"]).tap("Finn", ".names")
    assert phone.follow("I am not Finn").texts("#spelling") == []


@pytest.mark.parametrize("by_the_host", [False, True])
@pytest.mark.parametrize(("answer", "name"), [("no", "Zoe"), ("yes", "Reg")])
def test_a_rename_asks_before_it_gives_a_game_to_a_regular(
    app, host, evening, by_the_host, answer, name
):
    host.start(["Reg", "Ana"])
    zoe = arrive(app, evening, "Zoe")
    evening.play_sitting()
    if by_the_host:
        asked = edit(host, evening, "Zoe").tap("Rename", name="Reg")
    else:
        asked = zoe.reload().follow("I am not Zoe").tap("Correct", name="Reg")
    assert asked.texts("#same-person legend") == ["Are Zoe and Reg the same person?"]
    assert "Zoe" in evening.scores
    assert asked.tap("Continue", same_person=answer).status == 200
    assert set(evening.scores) == {*CLUB[:8], name}


@pytest.mark.postgres
def test_revoking_a_phone_replaces_the_link_of_a_wall_that_shows_the_code(app, host, evening):
    wall = Phone(app).open(evening.links["watch_url"])
    for name in ("Zed", "Yan"):
        arrive(app, evening, name)
    host.open("/").follow("Group").tap("Revoke")
    assert (wall.reload().status, "wall display" in host.notice) == (200, False)
    host.open(f"{evening.page}/invite").tap("Show the QR code on the wall")
    host.open("/").follow("Group").tap("Revoke")
    assert (wall.reload().status, "wall display" in host.notice) == (404, True)


def test_names_that_a_phone_has_taken_are_marked(app, evening):
    Phone(app).open(evening.links["join_url"]).tap("Finn", ".names")
    names = Phone(app).open(evening.links["join_url"]).texts(".names button:has(small)")
    assert names == ["Finnalready on a phone"]


@pytest.mark.postgres
def test_a_latecomer_takes_a_seat_at_a_table_that_has_not_begun(app, host, evening):
    evening.draw()
    evening.play(evening.tables[0], [1])
    late, later = arrive(app, evening, "Zed"), arrive(app, evening, "Yan")
    assert late.texts("#own form.choices button") == ["Sit at table 2"]
    assert late.texts(".silent")[0].startswith("No phone is connected at table 2.")
    assert host.open(evening.page).texts("#latecomers legend") == ["Yan", "Zed"]
    form = late.form_of("Sit at table 2")
    for _ in range(2):
        late.send(*form)
    assert evening.seating[1].count("Zed") == 1
    assert late.follow("Open the pad").save({4: (1, 1)}).status == 200
    assert "begun or is full" in later.tap("Sit at table 2").notice
    assert later.texts("#own form.choices") == []


def test_somebody_who_arrives_in_the_last_sitting_is_told_what_that_means(app, host):
    (evening := Evening(host, sittings=1)).draw()
    late = arrive(app, evening, "Zed")
    assert "There is no later draw" in late.texts("#own")[0]
    host.open(evening.page).tap("Sit at table 1", "#latecomers")
    assert late.reload().texts("#whereabouts")[0].startswith("Table 1, with")


def test_the_wall_shows_the_code_all_evening_only_if_the_host_chooses(app, host, evening):
    evening.play_sitting().draw()
    wall, code = Phone(app).open(evening.links["watch_url"]), evening.links["code"]
    assert code not in wall.response.text
    host.open(f"{evening.page}/invite").tap("Show the QR code on the wall")
    assert (wall.reload().texts("#way-in .code"), len(wall.page.css(".qr svg"))) == ([code], 1)
    host.tap("Take the QR code off")
    assert code not in wall.reload().response.text


def test_a_seated_phone_shows_the_code_from_its_pad_but_not_the_walls_link(app, evening):
    finn = Phone(app).open(evening.links["join_url"]).tap("Finn", ".names")
    evening.draw()
    finn.reload().follow("Open the pad").follow("Invite").follow("the evening’s QR code")
    assert finn.texts(".code") == [evening.links["code"]]
    assert evening.links["watch_token"] not in finn.response.text
