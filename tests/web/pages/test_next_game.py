"""The next game, the links that lead to it, and the group that a new game lands in."""

import pytest

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NAMES

WITH_EMI = {"names-1": "Emi"}


def codes(host):
    table = host.table
    found = host.open(f"{table}/invite").texts(".code, #watch-code")
    host.open(table)
    return found


def delete(host):
    return host.follow("Delete, move").tap("Delete this game")


def test_every_phone_follows_with_its_seat_and_one_that_sits_out_is_told(app, host, ben):
    dev = Phone(app).join(host, "Dev")
    host.play(CLASSIC).follow("Change players").tap("Start", **{"names-1": "", "mode": "race"})
    assert (dev.reload().follow("Go to the rematch").own, dev.notice) == ("Dev", "")
    assert "First to 20" in dev.text
    assert "no seat in this game" in ben.reload().follow("Go to the rematch").notice


@pytest.mark.postgres
def test_two_phones_that_set_it_up_at_once_make_one_game(host, ben):
    forms = [phone.follow("Change players").form_of for phone in (host.play(CLASSIC), ben.reload())]
    mine, same, other = (
        forms[0]("Start", **WITH_EMI),
        forms[1]("Start", **WITH_EMI),
        forms[1]("Start"),
    )
    table = host.send(*mine).table
    assert ben.send(*same).table == table
    assert ben.send(*other).status == 409
    assert "Ana, Emi, Chloé, and Dev" in ben.notice
    assert ben.follow("Go to the next game").table == table


def test_the_first_link_and_code_give_a_newcomer_a_seat_in_the_latest_game(app, host):
    link, (code, _) = host.link("join"), codes(host)
    host.play(CLASSIC).tap("Rematch").play(CLASSIC).follow("Change players").tap(
        "Start", **WITH_EMI
    )
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    for phone in (Phone(app).open(link), Phone(app).open("/").tap("Join", code=wide)):
        assert (phone.tap("Emi").table, phone.own) == (host.table, "Emi")


def test_the_watching_code_opens_the_display_and_gives_no_seat(app, host):
    tv = Phone(app).open("/").tap("Join", code=codes(host)[1])
    assert tv.path == host.path_of("watch")
    assert not [code for code in codes(host) if code in tv.response.text]


def test_a_deleted_games_links_lead_on_to_the_one_made_in_its_place_until_renewed(app, host):
    first = host.play(CLASSIC).table
    join, watch = host.tap("Rematch").link("join"), host.link("watch")
    delete(host)
    assert "next game" not in Phone(app).open(watch).text
    host.open(first).follow("Change players").tap("Start", **WITH_EMI)
    assert "Emi" in Phone(app).open(watch).follow("Go to the next game").text
    assert Phone(app).open(join).tap("Emi").table == host.table
    host.follow("Invite").tap("Renew")
    assert "This link does not work" in Phone(app).open(watch).text
    assert Phone(app).open(join).status == 404


def test_a_first_game_says_nothing_of_groups_and_one_group_is_no_choice(app, host):
    assert Phone(app).open("/new").texts("#for-group") == []
    assert host.open("/new").texts("#for-group") == ["Group: Ana, Ben, Chloé, and Dev"]


def test_a_guests_own_game_stays_out_of_the_friends_history_unless_they_choose_it(host, ben):
    friends = host.group_id
    assert ben.open("/new").texts("#for-group [aria-current]") == ["A new group"]
    assert ben.start(["Mum", "Dad"]).group_id != friends
    ben.open("/new").follow("Ana, Ben").tap("Start", **{"names-0": "Ben", "names-1": "Kim"})
    assert ("Kim" in host.open("/").text, "Mum" in host.text) == (True, False)
    assert ben.open("/new").texts("#for-group [aria-current]") == ["Dad and Mum"]


def test_the_address_names_the_group_whichever_the_phone_last_used(app, host):
    first = host.group_id
    host.open("/new?group=new").tap("Start", **{"names-0": "Kim", "names-1": "Lou"})
    assert host.open(f"/new?group={first}").follow("Eons").texts(".regulars button") == NAMES
    assert Phone(app).open(f"/new?group={first}").status == 404
